using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public enum HideFlags { HideInHierarchy }

    public class Object
    {
        private bool isDestroyed;

        public string name { get; set; }
        public HideFlags hideFlags { get; set; }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        public static void DontDestroyOnLoad(Object target) { }

        /// <summary>Unity waits for the end of the frame. At once is the harder case.</summary>
        public static void Destroy(Object obj) => DestroyImmediate(obj);

        public static void DestroyImmediate(Object obj)
        {
            if (obj == null) return;
            obj.End();
            obj.isDestroyed = true;
        }

        internal virtual void End() { }

        private static object Living(Object obj) => (object)obj == null || obj.isDestroyed ? null : obj;
    }

    public class ScriptableObject : Object { }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> All = new List<GameObject>();

        internal readonly List<Component> Components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
            All.Add(this);
        }

        public int layer { get; set; }
        public Transform transform { get; }

        public T AddComponent<T>() where T : Component
        {
            var component = (T)Activator.CreateInstance(typeof(T), nonPublic: true);
            component.gameObject = this;
            Components.Add(component);
            if (component is MonoBehaviour) (component as MonoBehaviour).enabled = true;
            return component;
        }

        internal override void End()
        {
            Components.ForEach(DestroyImmediate);
            All.Remove(this);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();

        public bool TryGetComponent<T>(out T component)
        {
            component = default;
            foreach (object each in gameObject.Components)
            {
                if (each is T) component = (T)each;
            }
            return component != null;
        }
    }

    public class Transform : Component
    {
        internal Matrix4x4 World = Matrix4x4.Of();

        public Matrix4x4 localToWorldMatrix => World;

        public Vector3 position
        {
            get => new Vector3(World.m03, World.m13, 0);
            set { World.m03 = value.x; World.m13 = value.y; }
        }
    }

    public sealed class Coroutine { }

    public sealed class WaitForFixedUpdate { }

    public class MonoBehaviour : Component
    {
        private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        internal IEnumerator Routine;
        private bool isEnabled;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                if (value != isEnabled) Send((isEnabled = value) ? "OnEnable" : "OnDisable");
            }
        }

        public Coroutine StartCoroutine(IEnumerator routine)
        {
            (Routine = routine).MoveNext();
            return new Coroutine();
        }

        internal void Send(string message) => GetType().GetMethod(message, Any)?.Invoke(this, null);

        internal override void End()
        {
            enabled = false;
            Send("OnDestroy");
            Routine = null;
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T>(T argument);

    public class UnityEvent<T>
    {
        private UnityAction<T> listeners;

        public void AddListener(UnityAction<T> call) => listeners += call;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}
