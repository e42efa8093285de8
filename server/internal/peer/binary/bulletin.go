package binary

import (
	"slices"

	"github.com/mapweave/mapweave/server/internal/peer"
)

// bulletin is notices for many clients, which each of them reads later. So one for a great crowd causes no burst of work.
type bulletin struct {
	postings []posting
	first    int // how many there have been before them, by which each client counts what it has read
}

type posting struct {
	notice *peer.Notice
	isFor  func(*Peer) bool // called once for each client, in order
}

func (b *bulletin) post(n *peer.Notice, isFor func(*Peer) bool) {
	b.postings = append(b.postings, posting{n, isFor})
}

func (b *bulletin) count() int { return b.first + len(b.postings) }

// read queues what is new for a client. It must come before all else that is queued for it.
func (b *bulletin) read(p *Peer) {
	if p.read == b.count() || !p.seated {
		return
	}
	unread := b.postings[p.read-b.first:]
	p.read = b.count()
	for _, posted := range unread {
		if posted.isFor(p) {
			p.enqueue(posted.notice)
		}
	}
}

// clear has all clients read it.
func (b *bulletin) clear(peers []*Peer) {
	if len(b.postings) == 0 {
		return
	}
	for _, p := range peers {
		b.read(p)
	}
	*b = bulletin{postings: slices.Delete(b.postings, 0, len(b.postings)), first: b.count()}
}
