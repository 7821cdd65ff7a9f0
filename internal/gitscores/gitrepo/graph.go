package gitrepo

import (
	"bytes"
	"crypto/sha1"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	commitgraph "github.com/go-git/go-git/v5/plumbing/format/commitgraph/v2"
)

// outline returns a commit that may lack all but its tree and parents. Those come
// from the graph that `git gc` keeps, if it can serve, and spare inflating the commit.
func (r *Repo) outline(hash plumbing.Hash) (commit, error) {
	if graph := r.graph(); graph != nil {
		if i, err := graph.GetIndexByHash(hash); err == nil && r.objects.has(hash) {
			if data, err := graph.GetCommitDataByIndex(i); err == nil {
				return commit{hash: hash, tree: data.TreeHash, parents: data.ParentHashes}, nil
			}
		}
	}
	return r.commit(hash)
}

// readGraph returns nil unless there is a whole, undamaged graph. go-git's
// own way to open one checks no checksum, and panics on a broken chain.
func readGraph(infoDir string) (graph commitgraph.Index) {
	files := []string{filepath.Join(infoDir, "commit-graph")}
	if !exists(files[0]) {
		chain, _ := os.ReadFile(filepath.Join(infoDir, "commit-graphs", "commit-graph-chain"))
		files = strings.Fields(string(chain))
		for i, name := range files {
			files[i] = filepath.Join(infoDir, "commit-graphs", "graph-"+name+".graph")
		}
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		end := len(data) - hashSize
		if err != nil || end < 0 || sha1.Sum(data[:end]) != [hashSize]byte(data[end:]) {
			return nil
		}
		if graph, err = commitgraph.OpenFileIndexWithParent(inMemory{bytes.NewReader(data)}, graph); err != nil {
			return nil
		}
	}
	return graph
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }
