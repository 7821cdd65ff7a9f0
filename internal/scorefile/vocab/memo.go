package vocab

import (
	"strings"
	"sync"
)

// memo remembers what was made of short texts. Every stage asks about the same
// few names and headers, and so does every round's file.
type memo[T any] struct {
	lock  sync.RWMutex
	known map[string]T
}

var (
	wordsMemo    memo[[]string]
	nameMemo     memo[Name]
	headerMemo   memo[Header]
	reviewerMemo memo[Reviewer]
)

func (m *memo[T]) get(text string, read func(string) T) T {
	const longest, most = 48, 2048
	if len(text) > longest {
		return read(text)
	}
	m.lock.RLock()
	value, ok := m.known[text]
	m.lock.RUnlock()
	if ok {
		return value
	}
	text = strings.Clone(text) // or the whole file would be kept
	value = read(text)
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.known == nil || len(m.known) == most {
		m.known = map[string]T{}
	}
	m.known[text] = value
	return value
}
