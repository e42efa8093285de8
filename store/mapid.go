package store

import "strconv"

// MapIDValue returns a map id as other programs expect it in MongoDB and JSON:
// an int32 or int64 if it is an integer's one canonical decimal form, else the
// string itself. So "7" and "007" stay two maps.
func MapIDValue(mapID string) any {
	number, err := strconv.ParseInt(mapID, 10, 64)
	switch {
	case err != nil || strconv.FormatInt(number, 10) != mapID:
		return mapID
	case number == int64(int32(number)):
		return int32(number)
	default:
		return number
	}
}
