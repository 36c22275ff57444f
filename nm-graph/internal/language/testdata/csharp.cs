using System.Text;
using static System.Math;
using Map = System.Collections.Hashtable;

namespace Shop.Core
{
    /// <summary>
    /// A basket of <see cref="Item"/> values.
    /// </summary>
    [Serializable]
    public partial class Cart<T> : Base
    {
        public const int Max = 3;
        private int a = 1, b;
        private int[] all = [1, .. rest];
        public event Action Changed;
        public int Count { get; set; }
        public T this[int i] => items[i];
        public Cart() { }
        ~Cart() { }
#if NET5
        public async Task Add(T item, int x)
#else
        public Task Add(T item)
#endif
        {
            int local = 1;
            void Help() { }
        }
        public int Total() => 0;
        public static Cart operator +(Cart a, Cart b) => a;
    }
    public interface IPriced { int Price(); }
    public enum State { Open }
    public record Line(string Name);
    public struct Point { }
    public delegate void Handler(int x);
}
