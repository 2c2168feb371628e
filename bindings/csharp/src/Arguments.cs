using System;

namespace Hitmask
{
    /// <summary>The checks that the library cannot make, because it sees only pointers and unsigned numbers.</summary>
    internal static class Arguments
    {
        public static T NotNull<T>(T value, string name) where T : class
        {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        public static uint Unsigned(int value, string name) => (uint)Unsigned((long)value, name);

        public static ulong Unsigned(long value, string name)
        {
            if (value < 0) throw new ArgumentOutOfRangeException(name, $"{name} is {value}; it must be 0 or more");
            return (ulong)value;
        }

        /// <summary>The elements of an array that a call uses: all, unless it was given a count.</summary>
        public static int Length<T>(T[] array, int? count, string name)
        {
            int length = NotNull(array, name).Length;
            if (count == null) return length;
            Room(length, Unsigned(count.Value, nameof(count)), name);
            return count.Value;
        }

        public static void Match(int length, long count, string name)
        {
            if (length != count) throw new ArgumentException($"{name} has {length} elements; give it {count}", name);
        }

        public static void Room(int length, long needed, string name)
        {
            if (length < needed) Match(length, needed, name);
        }

        public static uint With(uint flags, uint flag, bool isSet) => isSet ? flags | flag : flags & ~flag;
    }
}
