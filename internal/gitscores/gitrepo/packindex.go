package gitrepo

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"math/bits"
	"os"
	"sort"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
)

const (
	hashSize   = len(plumbing.ZeroHash)
	offsetSize = 4
)

// leanIndex is go-git's decoded pack index without its map from offsets to
// names. At the first delta, building that map takes longer than a whole check.
type leanIndex struct {
	*idxfile.MemoryIndex
	// byOffset is a hash table with linear probing. An empty slot is 0; any
	// other is a place in the index: (row+1)<<8 | bucket.
	byOffset []uint32
	filled   sync.Once
}

func readPackIndex(path string) (idxfile.Index, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	index := idxfile.NewMemoryIndex()
	if err := idxfile.NewDecoder(bufio.NewReader(file)).Decode(index); err != nil {
		return nil, err
	}
	if count, _ := index.Count(); len(index.Offset64) > 0 || count >= 1<<24 {
		return index, nil // a pack of over 2 GB, whose offsets or places are too wide for the table
	}
	return &leanIndex{MemoryIndex: index}, nil
}

func (x *leanIndex) name(bucket, row int) []byte { return x.Names[bucket][row*hashSize:][:hashSize] }

func (x *leanIndex) offset(bucket, row int) uint32 {
	return binary.BigEndian.Uint32(x.Offset32[bucket][row*offsetSize:])
}

func (x *leanIndex) FindOffset(hash plumbing.Hash) (int64, error) {
	if bucket := x.FanoutMapping[hash[0]]; bucket >= 0 {
		row, found := sort.Find(len(x.Names[bucket])/hashSize, func(row int) int { return bytes.Compare(hash[:], x.name(bucket, row)) })
		if found {
			return int64(x.offset(bucket, row)), nil
		}
	}
	return 0, plumbing.ErrObjectNotFound
}

func (x *leanIndex) FindHash(offset int64) (plumbing.Hash, error) {
	x.filled.Do(x.fillTable)
	for slot := x.firstSlot(uint32(offset)); x.byOffset[slot] != 0; slot = x.nextSlot(slot) {
		if bucket, row := int(x.byOffset[slot]&0xff), int(x.byOffset[slot]>>8)-1; int64(x.offset(bucket, row)) == offset {
			return plumbing.Hash(x.name(bucket, row)), nil
		}
	}
	return plumbing.ZeroHash, plumbing.ErrObjectNotFound
}

func (x *leanIndex) fillTable() {
	count, _ := x.Count()
	x.byOffset = make([]uint32, 2*count+1)
	for bucket, offsets := range x.Offset32 {
		for row := range len(offsets) / offsetSize {
			slot := x.firstSlot(x.offset(bucket, row))
			for x.byOffset[slot] != 0 {
				slot = x.nextSlot(slot)
			}
			x.byOffset[slot] = uint32((row+1)<<8 | bucket)
		}
	}
}

// firstSlot scatters offsets over the table, by Fibonacci hashing.
func (x *leanIndex) firstSlot(offset uint32) int {
	slot, _ := bits.Mul64(uint64(offset)*0x9e3779b97f4a7c15, uint64(len(x.byOffset)))
	return int(slot)
}

func (x *leanIndex) nextSlot(slot int) int { return (slot + 1) % len(x.byOffset) }
