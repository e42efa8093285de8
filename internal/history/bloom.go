package history

import "github.com/cespare/xxhash/v2"

const (
	bitsPerWord  = 12 // with probes, about one false match in 300
	probes       = 6
	maxBloomSize = 512 << 10 // a summary must fit a document
)

// bloom is a Bloom filter of the words by which a stretch's lines can be found.
type bloom []byte

// word is the hash of a user, an action or an object, or the sum of two such. It is stored, so it must never change.
type word uint64

// The kinds of word. They are odd, so multiplying by them loses nothing.
const (
	userWord   word = 1
	objectWord word = 3
	actionWord word = 5
)

// of returns zero for no text.
func (kind word) of(text string) word {
	if text == "" {
		return 0
	}
	return word(xxhash.Sum64String(text)) * kind
}

// addWords adds a line's user, actions and objects, alone and in pairs.
func addWords(words map[word]struct{}, p *part) {
	add := func(w word) { words[w] = struct{}{} }
	user, actions := userWord.of(p.User), []word{0, actionWord.of(p.Action)}
	if p.Action == mixed {
		for _, kind := range p.Kinds {
			actions = append(actions, actionWord.of(kind))
		}
	}
	for _, action := range actions {
		add(action)
		add(action + user)
	}
	for id := range p.ids {
		object := objectWord.of(id)
		add(object + user)
		for _, action := range actions {
			add(object + action)
		}
	}
}

func newBloom(words map[word]struct{}) bloom {
	b := make(bloom, min(len(words)*bitsPerWord/8+8, maxBloomSize))
	for w := range words {
		for probe := range probes {
			at, bit := b.place(w, probe)
			b[at] |= bit
		}
	}
	return b
}

func (b bloom) mayHave(w word) bool {
	for probe := range probes {
		if at, bit := b.place(w, probe); b[at]&bit == 0 {
			return false
		}
	}
	return true
}

func (b bloom) place(w word, probe int) (at int, bit byte) {
	n := (uint32(w) + uint32(probe)*uint32(w>>32|1)) % uint32(8*len(b))
	return int(n / 8), 1 << (n % 8)
}
