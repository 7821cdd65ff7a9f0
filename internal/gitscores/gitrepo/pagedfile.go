package gitrepo

import (
	"errors"
	"io"

	"github.com/go-git/go-billy/v5"
)

const pageSize = 16 << 10

// pagedFile keeps the pages of a pack that were read last. go-git drops its
// buffer at every object, which costs two system calls for some hundred bytes.
type pagedFile struct {
	billy.File
	at    int64
	pages [61]page
}

type page struct {
	start int64
	data  []byte
}

func (f *pagedFile) Seek(offset int64, whence int) (_ int64, err error) {
	switch whence {
	case io.SeekStart:
		f.at = offset
	case io.SeekCurrent:
		f.at += offset
	default:
		f.at, err = f.File.Seek(offset, whence)
	}
	return f.at, err
}

func (f *pagedFile) Read(buf []byte) (int, error) {
	if f.at < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	within := f.at % pageSize
	p := &f.pages[f.at/pageSize%int64(len(f.pages))]
	if len(p.data) == 0 || p.start != f.at-within {
		if err := p.fill(f.File, f.at-within); err != nil {
			return 0, err
		}
	}
	if within >= int64(len(p.data)) {
		return 0, io.EOF
	}
	// Most objects are small, and what go-git buffers beyond one is thrown away.
	const mostAtOnce = 512
	n := copy(buf[:min(len(buf), mostAtOnce)], p.data[within:])
	f.at += int64(n)
	return n, nil
}

func (p *page) fill(file io.ReaderAt, start int64) error {
	if p.data == nil {
		p.data = make([]byte, pageSize)
	}
	n, err := file.ReadAt(p.data[:pageSize], start)
	p.start, p.data = start, p.data[:n]
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
