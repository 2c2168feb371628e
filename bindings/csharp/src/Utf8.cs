using System;
using System.Text;

namespace Hitmask
{
    /// <summary>The library's texts, which are UTF-8 on every platform and end with a zero.</summary>
    internal static unsafe class Utf8
    {
        public static string Read(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static byte[] Write(string text, string name)
        {
            int zero = Arguments.NotNull(text, name).IndexOf('\0');
            if (zero >= 0) throw new ArgumentException($"{name} has a NUL character at {zero}; leave it out", name);
            return Encoding.UTF8.GetBytes(text + "\0");
        }
    }
}
