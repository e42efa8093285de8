package storetest

import (
	"slices"

	"github.com/mapweave/mapweave/store"
)

// model is one map of a store, as plainly as it can be written.
type model struct {
	log       []modelRecord // Seq is the index plus one
	snapshots []store.Snapshot
	creators  *store.Creators
}

type modelRecord struct {
	store.Record
	writer uint64
	pruned bool
}

func (m *model) append(run store.Run) (fenced bool) {
	for _, record := range run.Records {
		if record.Seq <= uint64(len(m.log)) {
			if m.log[record.Seq-1].writer != run.Writer {
				return true
			}
			continue
		}
		if record.Grant != nil {
			m.grant(*record.Grant)
		}
		record.Grant = nil
		m.log = append(m.log, modelRecord{Record: record, writer: run.Writer})
	}
	return false
}

func (m *model) grant(grant store.Grant) {
	list := m.creators
	switch {
	case list == nil && grant.Kind == store.GrantClaim:
		m.creators = &store.Creators{Admin: grant.User, Users: []string{grant.User}}
	case list == nil && grant.Kind == store.GrantAdd:
		m.creators = &store.Creators{Users: []string{grant.User}}
	case grant.Kind == store.GrantAdd && !slices.Contains(list.Users, grant.User):
		list.Users = append(list.Users, grant.User)
	case grant.Kind == store.GrantRemove && list != nil:
		list.Users = slices.DeleteFunc(list.Users, func(user string) bool { return user == grant.User })
	}
}

func (m *model) scan(after, until uint64) (records []store.Record) {
	for _, record := range m.log {
		if !record.pruned && after < record.Seq && record.Seq <= until {
			records = append(records, record.Record)
		}
	}
	return records
}

func (m *model) snapshot(seq uint64, at int64) (newest *store.Snapshot) {
	for _, snapshot := range m.snapshots {
		if snapshot.Seq <= seq && snapshot.At <= at && (newest == nil || snapshot.Seq > newest.Seq) {
			newest = &snapshot
		}
	}
	return newest
}

func (m *model) prune(before int64) (pruned int) {
	kept := m.snapshot(uint64(len(m.log)), before)
	if kept == nil {
		return 0
	}
	m.snapshots = slices.DeleteFunc(m.snapshots, func(snapshot store.Snapshot) bool { return snapshot.Seq < kept.Seq })
	for i := range m.log[:kept.Seq] {
		if record := &m.log[i]; !record.Pinned && !record.pruned {
			record.pruned = true
			pruned++
		}
	}
	return pruned
}

// lastPruned is the Seq of the newest record that is gone, or 0.
func (m *model) lastPruned() (seq uint64) {
	for _, record := range m.log {
		if record.pruned {
			seq = record.Seq
		}
	}
	return seq
}
