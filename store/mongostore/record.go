package mongostore

import (
	"strconv"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// Records are built and read as raw BSON: reflection would cost more than the database does.

// appendRecord adds a record's document to an array, at the index.
func appendRecord(dst []byte, index int, id bson.ObjectID, run *store.Run, record *store.Record) []byte {
	start, dst := bsoncore.AppendDocumentElementStart(dst, strconv.Itoa(index))
	dst = bsoncore.AppendObjectIDElement(dst, "_id", id)
	dst = bsoncore.AppendDateTimeElement(dst, "timestamp", record.At)
	dst = bsoncore.AppendStringElement(dst, "mapid", run.Map)
	text := state.RecordText(record.Data)
	if text != "" {
		dst = appendMessage(bsoncore.AppendStringElement(dst, "originalmessage", text), text)
	}
	dst = bsoncore.AppendInt64Element(dst, "seq", signed(record.Seq))
	dst = bsoncore.AppendInt64Element(dst, "writer", int64(run.Writer))
	dst = bsoncore.AppendInt32Element(dst, "sum", checksum(run.Map, record.Seq, record.At, record.Data))
	if parts := partsOf(record.Data); parts > 1 {
		dst = bsoncore.AppendInt32Element(dst, "parts", int32(parts))
	}
	dst = bsoncore.AppendBinaryElement(dst, "data", bson.TypeBinaryGeneric, partOf(record.Data, 0))
	if record.Pinned {
		dst = bsoncore.AppendBooleanElement(dst, "pinned", true)
	}
	if grant := record.Grant; grant != nil {
		dst = bsoncore.BuildDocumentElement(dst, "pending",
			bsoncore.AppendInt32Element(nil, "kind", int32(grant.Kind)),
			bsoncore.AppendStringElement(nil, "user", grant.User))
	}
	return endDocument(dst, start)
}

// appendMessage adds the text's fields, for the programs that read them.
func appendMessage(dst []byte, text string) []byte {
	command, rest, _ := strings.Cut(text, "$")
	user, rest, _ := strings.Cut(rest, ";")
	sendTime, rest, more := strings.Cut(rest, ";")

	message, dst := bsoncore.AppendDocumentElementStart(dst, "message")
	dst = bsoncore.AppendStringElement(dst, "CommandName", command)
	dst = bsoncore.AppendStringElement(dst, "SendUserId", user)
	dst = bsoncore.AppendStringElement(dst, "SendTime", sendTime)
	arguments, dst := bsoncore.AppendArrayElementStart(dst, "OtherMessage")
	for i := 0; more; i++ {
		var argument string
		argument, rest, more = strings.Cut(rest, ";")
		dst = bsoncore.AppendStringElement(dst, strconv.Itoa(i), argument)
	}
	return endDocument(endDocument(dst, arguments), message)
}

// endDocument closes a document or an array.
func endDocument(dst []byte, start int32) []byte {
	dst = append(dst, 0)
	return bsoncore.UpdateLength(dst, start, int32(len(dst))-start)
}
