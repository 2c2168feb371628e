using System;
using System.Collections;
using UnityEngine;

namespace Hitmask.Unity
{
    /// <summary>
    /// Ticks after each step of physics, when scripts and rigid bodies have both moved their objects.
    /// </summary>
    [AddComponentMenu("")]
    internal sealed class HitmaskTicker : MonoBehaviour
    {
        private static HitmaskTicker running;

        public static void Ensure()
        {
            if (running != null) return;
            var holder = new GameObject("Hitmask") { hideFlags = HideFlags.HideInHierarchy };
            DontDestroyOnLoad(holder);
            holder.AddComponent<HitmaskTicker>();
        }

        private void OnEnable()
        {
            // After a domain reload, a body that is enabled before the old ticker makes a second one.
            if (running != null && running != this)
            {
                Destroy(gameObject);
                return;
            }
            running = this;
            StartCoroutine(Run());
        }

        private static IEnumerator Run()
        {
            var step = new WaitForFixedUpdate();
            while (true)
            {
                yield return step;
                try
                {
                    Engine.Tick();
                }
                catch (Exception exception)
                {
                    // It would end the coroutine.
                    Debug.LogException(exception);
                }
            }
        }
    }
}
