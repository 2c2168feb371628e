using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Hitmask.Unity.Tests")]
