package mongostore

import (
	"encoding/binary"
	"hash/crc32"

	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers where data belongs, so that it holds nowhere else.
func checksum(mapID string, seq uint64, at int64, data []byte) int32 {
	place := binary.BigEndian.AppendUint64(append(make([]byte, 0, len(mapID)+16), mapID...), seq)
	place = binary.BigEndian.AppendUint64(place, uint64(at))
	return int32(crc32.Update(crc32.Checksum(place, castagnoli), castagnoli, data))
}

func hasSum(document bsoncore.Document, sum int32) bool {
	found, ok := document.Lookup("sum").AsInt64OK()
	return ok && found == int64(sum)
}
