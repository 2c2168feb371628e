using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Hitmask.Unity.Editor")]
[assembly: InternalsVisibleTo("Hitmask.Unity.Tests")]
