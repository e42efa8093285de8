// Stand-ins for the engine types that the package and its sample name, enough to compile them.
using System;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 one => new Vector3(1, 1, 1);
    }

    public enum PrimitiveType { Capsule, Cube }
    public class Object { public static void Destroy(Object target) { } }
    public class Component : Object { public Transform transform { get; } }
    public class Transform : Component { public Vector3 position, eulerAngles, localScale; }
    public class MonoBehaviour : Component { public void InvokeRepeating(string method, float time, float rate) { } }
    public sealed class ContextMenu : Attribute { public ContextMenu(string item) { } }
    public static class Debug { public static void Log(object message) { } }
    public static class Random { public static int Range(int min, int max) => min; }

    public sealed class GameObject : Object
    {
        public Transform transform { get; }
        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();
    }
}
