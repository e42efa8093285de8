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

    public struct Quaternion
    {
        public Vector3 eulerAngles { get; set; }
        public static Quaternion Inverse(Quaternion rotation) => rotation;
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => lhs;
    }

    public class Object
    {
        public string name { get; set; }
        public static void Destroy(Object target) { }
        public static T Instantiate<T>(T original) where T : Object => original;
    }

    public class Component : Object
    {
        public Transform transform { get; }
        public GameObject gameObject { get; }
    }

    public class Transform : Component
    {
        public Vector3 position, eulerAngles, localPosition, localEulerAngles, localScale;
        public Quaternion rotation;
        public void SetParent(Transform parent, bool worldPositionStays) { }
        public Vector3 InverseTransformPoint(Vector3 position) => position;
    }

    public sealed class GameObject : Object
    {
        public Transform transform { get; }
        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();
    }

    public enum PrimitiveType { Capsule, Cube }
    public class MonoBehaviour : Component { public void InvokeRepeating(string method, float time, float rate) { } }
    public sealed class ContextMenu : Attribute { public ContextMenu(string item) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public static class Debug { public static void Log(object message) { } }
    public static class Random { public static int Range(int min, int max) => min; }
    public static class Time { public static float unscaledDeltaTime { get; } }
}
