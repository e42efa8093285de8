package storetest

import (
	"maps"
	"math"
	"slices"

	"github.com/mapweave/mapweave/store"
)

// model is one map of a store, as plainly as it can be written.
type model struct {
	log            []modelRecord // Seq is the index plus one
	deleted, start uint64
	snapshots      map[uint64]store.Snapshot
	creators       *store.Creators
	documents      map[string][]byte
}

type modelRecord struct {
	store.Record
	writer uint64
}

func newModel(end uint64) *model {
	return &model{log: make([]modelRecord, end), deleted: end, start: end, snapshots: map[uint64]store.Snapshot{}, documents: map[string][]byte{}}
}

func (m *model) end() uint64 { return uint64(len(m.log)) }

func (m *model) exists() bool {
	return m.end() > m.deleted || len(m.snapshots) > 0 || len(m.documents) > 0 || m.creators != nil
}

func (m *model) append(run store.Run) (fenced bool) {
	for i, record := range run.Records {
		previous := record.Seq - 1
		if i == 0 && (previous < m.start || previous > m.end() || previous > m.start && !record.Pinned && m.log[previous-1].writer != run.Writer) {
			return true
		}
		if record.Seq <= m.end() {
			if m.log[previous].writer != run.Writer {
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
	case list == nil && grant.Kind == store.GrantAdmin:
		m.creators = &store.Creators{Admin: grant.User}
	case grant.Kind == store.GrantAdmin:
		list.Admin = grant.User
	case grant.Kind == store.GrantAdd && !slices.Contains(list.Users, grant.User):
		list.Users = append(list.Users, grant.User)
	case grant.Kind == store.GrantRemove && list != nil:
		list.Users = slices.DeleteFunc(list.Users, func(user string) bool { return user == grant.User })
	}
}

func (m *model) scan(after, until uint64) (records []store.Record) {
	for _, record := range m.log[m.start:] {
		if after < record.Seq && record.Seq <= until {
			records = append(records, record.Record)
		}
	}
	return records
}

func (m *model) save(snapshot store.Snapshot) {
	if m.deleted > 0 && snapshot.Seq <= m.deleted {
		return
	}
	if m.snapshots[snapshot.Seq] = snapshot; snapshot.Seq > m.end() {
		m.log, m.start = make([]modelRecord, snapshot.Seq), snapshot.Seq
	}
}

func (m *model) snapshot(seq uint64, at int64) (newest *store.Snapshot) {
	for _, snapshot := range m.snapshots {
		if snapshot.Seq <= seq && snapshot.At <= at && (newest == nil || snapshot.Seq > newest.Seq) {
			newest = &snapshot
		}
	}
	return newest
}

func (m *model) prune(upTo, keep uint64) (pruned int) {
	if kept := m.snapshot(upTo, math.MaxInt64); kept != nil && kept.Seq > m.start {
		pruned, m.start = int(kept.Seq-m.start), kept.Seq
	}
	maps.DeleteFunc(m.snapshots, func(seq uint64, _ store.Snapshot) bool { return seq < m.start && seq != keep })
	return pruned
}

func (m *model) setAside(start, end, snapshot uint64) {
	m.start, m.log = start, m.log[:end]
	maps.DeleteFunc(m.snapshots, func(seq uint64, _ store.Snapshot) bool { return seq > end || seq == snapshot })
}
