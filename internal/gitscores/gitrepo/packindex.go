package gitrepo

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"os"
	"sort"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
)

const (
	hashSize   = len(plumbing.ZeroHash)
	offsetSize = 4
	// namesKept is more objects than the cache can hold of a walk.
	namesKept = 1 << 15
)

// leanIndex is go-git's decoded pack index without its map from every offset to its name,
// which takes longer to build than a whole check. go-git wants that name only to look
// for a delta's base in the cache, so the names of what was read lately are enough.
type leanIndex struct {
	*idxfile.MemoryIndex
	lock  sync.Mutex
	names map[int64]plumbing.Hash
}

func readPackIndex(path string) (*leanIndex, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	index := &leanIndex{MemoryIndex: idxfile.NewMemoryIndex(), names: map[int64]plumbing.Hash{}}
	return index, idxfile.NewDecoder(bufio.NewReaderSize(file, 32<<10)).Decode(index.MemoryIndex)
}

// FindOffset spares go-git's record of every lookup, which grows with the history.
func (x *leanIndex) FindOffset(hash plumbing.Hash) (int64, error) {
	if len(x.Offset64) > 0 { // a pack of over 2 GB
		return x.MemoryIndex.FindOffset(hash)
	}
	if bucket := x.FanoutMapping[hash[0]]; bucket >= 0 {
		names := x.Names[bucket]
		row, found := sort.Find(len(names)/hashSize, func(row int) int { return bytes.Compare(hash[:], names[row*hashSize:][:hashSize]) })
		if found {
			return int64(binary.BigEndian.Uint32(x.Offset32[bucket][row*offsetSize:])), nil
		}
	}
	return 0, plumbing.ErrObjectNotFound
}

// FindHash gives the zero hash, which no cached object has, where it knows no name.
func (x *leanIndex) FindHash(offset int64) (plumbing.Hash, error) {
	x.lock.Lock()
	defer x.lock.Unlock()
	return x.names[offset], nil
}

func (x *leanIndex) remember(hash plumbing.Hash, offset int64) {
	x.lock.Lock()
	defer x.lock.Unlock()
	if len(x.names) == namesKept {
		clear(x.names)
	}
	x.names[offset] = hash
}

// namingCache tells an index the names of the delta bases that go-git reads on its way to an object.
type namingCache struct {
	cache.Object
	index *leanIndex
	// wanted is the object being read, whose name the index has.
	wanted plumbing.Hash
}

func (c *namingCache) Put(obj plumbing.EncodedObject) {
	hash := obj.Hash()
	if hash.IsZero() { // go-git could not inflate it
		return
	}
	if hash != c.wanted {
		if offset, err := c.index.FindOffset(hash); err == nil {
			c.index.remember(hash, offset)
		}
	}
	c.Object.Put(obj)
}
