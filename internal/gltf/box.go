package gltf

import "github.com/mapweave/mapweave/protocol"

// boxMesh describes box, as the members of a glTF document. Without normals, a viewer shades its faces flat.
const boxMesh = `"meshes":[{"name":"box","primitives":[{"attributes":{"POSITION":0},"indices":1,"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0.6,0.6,0.6,1],"metallicFactor":0}}],
"accessors":[{"bufferView":0,"componentType":5126,"count":8,"type":"VEC3","min":[-0.5,-0.5,-0.5],"max":[0.5,0.5,0.5]},
{"bufferView":1,"componentType":5121,"count":36,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":96,"target":34962},{"buffer":0,"byteOffset":96,"byteLength":36,"target":34963}]`

// box is a cube of one metre about the origin: 8 corners, and 12 triangles that run anticlockwise as seen from outside.
var box = func() (data []byte) {
	for corner := range 8 { // its bits are x, y and z
		for axis := range 3 {
			data = protocol.AppendFloat(data, float32(corner>>axis&1)-0.5)
		}
	}
	for _, face := range [][4]byte{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		data = append(data, face[0], face[1], face[2], face[0], face[2], face[3])
	}
	return data
}()
