package gitrepo

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// pack is one pack and its index, opened on first use.
type pack struct {
	// path lacks the extension.
	path  string
	cache cache.Object
	file  *packfile.Packfile
}

func (p *pack) open() error {
	if p.file != nil {
		return nil
	}
	index, err := readPackIndex(p.path + ".idx")
	if err != nil {
		return err
	}
	data, err := osfs.New(filepath.Dir(p.path)).Open(filepath.Base(p.path) + ".pack")
	if err == nil {
		p.file = packfile.NewPackfileWithCache(index, nil, &pagedFile{File: data}, p.cache, 0)
	}
	return err
}

func (p *pack) has(hash plumbing.Hash) (bool, error) {
	if err := p.open(); err != nil {
		return false, err
	}
	return p.file.Contains(hash)
}

// read returns an object that the pack has.
func (p *pack) read(hash plumbing.Hash, limit int64) (object, error) {
	if limit != noLimit {
		offset, err := p.file.FindOffset(hash)
		if err != nil {
			return object{}, err
		}
		if size, err := p.file.GetSizeByOffset(offset); err != nil {
			return object{}, err
		} else if size > limit {
			return object{}, ErrTooLarge
		}
	}
	encoded, err := p.file.Get(hash)
	if err != nil {
		return object{}, err
	}
	// go-git has computed this for its cache, but never compares it.
	if encoded.Hash() != hash {
		return object{}, errors.New("its content does not match its name")
	}
	content, err := encoded.Reader()
	if err != nil {
		return object{}, err
	}
	data := make([]byte, encoded.Size())
	_, err = io.ReadFull(content, data)
	return object{encoded.Type(), data}, err
}

func (p *pack) withPrefix(prefix string) (hashes []plumbing.Hash, err error) {
	if err := p.open(); err != nil {
		return nil, err
	}
	entries, err := p.file.Entries()
	first := plumbing.NewHash(prefix[:2])[0]
	for err == nil {
		var entry *idxfile.Entry
		if entry, err = entries.Next(); err == nil && entry.Hash[0] == first && strings.HasPrefix(entry.Hash.String(), prefix) {
			hashes = append(hashes, entry.Hash)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return hashes, err
}

func (p *pack) close() error {
	if p.file == nil {
		return nil
	}
	file := p.file
	p.file = nil
	return file.Close()
}
