using System;
using System.Linq;
using System.Reflection;

/// <summary>Runs every public static method of every class whose name ends in Tests.</summary>
internal static class Runner
{
    private static int Main()
    {
        var tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToList();
        int failed = 0;
        foreach (var test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                failed++;
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Count - failed} of {tests.Count} tests passed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }
}
