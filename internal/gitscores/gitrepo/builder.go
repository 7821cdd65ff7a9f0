package gitrepo

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
	"github.com/go-git/go-git/v5/storage/filesystem"
)

// Builder makes a new repository, commit by commit.
type Builder struct {
	dir     string
	storage *filesystem.Storage
	branch  plumbing.ReferenceName
	head    plumbing.Hash
	files   map[string]*index.Entry
}

// Create starts a repository in dir, on the branch main.
func Create(dir string) (*Builder, error) {
	gitDir := filepath.Join(dir, ".git")
	if exists(gitDir) {
		return nil, &Error{"creating a repository in " + dir, errors.New("there is one already"), "name an empty folder"}
	}
	b := &Builder{dir: dir, storage: filesystem.NewStorage(osfs.New(gitDir), cache.NewObjectLRUDefault()), files: map[string]*index.Entry{}}
	const settings = "[core]\n\trepositoryformatversion = 0\n\tbare = false\n"
	if err := errors.Join(writeFile(filepath.Join(gitDir, "config"), settings), b.storage.Init()); err != nil {
		return nil, b.failed(err)
	}
	return b, b.Branch("main")
}

// Branch starts a branch at the last commit, and switches to it.
func (b *Builder) Branch(name string) error {
	branch := plumbing.NewBranchReferenceName(name)
	if err := branch.Validate(); err != nil {
		return &Error{Step: "creating the branch " + name, Err: err}
	}
	b.branch = branch
	return b.failed(errors.Join(b.moveBranch(), b.storage.SetReference(plumbing.NewSymbolicReference(plumbing.HEAD, branch))))
}

func (b *Builder) moveBranch() error {
	if b.head.IsZero() {
		return nil
	}
	return b.storage.SetReference(plumbing.NewHashReference(b.branch, b.head))
}

// Commit writes files, by their slash-separated paths, and commits them on top of those before.
func (b *Builder) Commit(message string, when time.Time, files map[string]string) (ID, error) {
	for path, text := range files {
		if err := b.stage(path, text); err != nil {
			return "", b.failed(err)
		}
	}
	staged := index.Index{Version: 2}
	for _, path := range slices.Sorted(maps.Keys(b.files)) {
		staged.Entries = append(staged.Entries, b.files[path])
	}
	root, err := b.saveTree(staged.Entries, "")
	if err != nil {
		return "", b.failed(err)
	}
	text := fmt.Appendf(nil, "tree %s\n", root)
	if !b.head.IsZero() {
		text = fmt.Appendf(text, "parent %s\n", b.head)
	}
	signature := fmt.Sprintf("Author <author@example.org> %d %s", when.Unix(), when.Format("-0700"))
	text = fmt.Appendf(text, "author %s\ncommitter %[1]s\n\n%s\n", signature, strings.TrimSpace(message))
	if b.head, err = b.save(commitType, text); err != nil {
		return "", b.failed(err)
	}
	return idOf(b.head), b.failed(errors.Join(b.moveBranch(), b.storage.SetIndex(&staged)))
}

func (b *Builder) stage(path, text string) error {
	if !fs.ValidPath(path) {
		return fmt.Errorf("%q is not a path inside it", path)
	}
	hash, err := b.save(blobType, []byte(text))
	b.files[path] = &index.Entry{Name: path, Hash: hash, Mode: filemode.Regular, Size: uint32(len(text))}
	return errors.Join(err, writeFile(filepath.Join(b.dir, filepath.FromSlash(path)), text))
}

// saveTree saves a folder. Its files are sorted by path, which is also the order of a tree.
func (b *Builder) saveTree(files []*index.Entry, prefix string) (_ plumbing.Hash, err error) {
	var data []byte
	for len(files) > 0 {
		name, _, isFolder := strings.Cut(files[0].Name[len(prefix):], "/")
		mode, hash, n := filemode.Regular, files[0].Hash, 1
		if isFolder {
			for n < len(files) && strings.HasPrefix(files[n].Name, prefix+name+"/") {
				n++
			}
			mode = filemode.Dir
			if hash, err = b.saveTree(files[:n], prefix+name+"/"); err != nil {
				return hash, err
			}
		}
		data, files = fmt.Appendf(data, "%o %s\x00%s", uint32(mode), name, hash[:]), files[n:]
	}
	return b.save(treeType, data)
}

func (b *Builder) save(kind objectType, data []byte) (plumbing.Hash, error) {
	var obj plumbing.MemoryObject
	obj.SetType(kind)
	_, _ = obj.Write(data) // appends to a slice
	return b.storage.SetEncodedObject(&obj)
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

func (b *Builder) failed(err error) error {
	if err == nil {
		return nil
	}
	return &Error{"writing the repository in " + b.dir, err, "name an empty folder that you may write to"}
}
