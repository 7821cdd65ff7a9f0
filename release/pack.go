package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"
	"time"
)

// file is one entry of an archive.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// epoch dates every entry, so that the same source always gives the same archive.
var epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// pack returns files as the kind of archive that name ends in.
func pack(name string, files []file) ([]byte, error) {
	write := writeTarGz
	if strings.HasSuffix(name, ".zip") {
		write = writeZip
	}
	var data bytes.Buffer
	err := write(&data, files)
	return data.Bytes(), err
}

func writeTarGz(w io.Writer, files []file) error {
	compressed := gzip.NewWriter(w)
	entries := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: epoch}
		if err := entries.WriteHeader(header); err != nil {
			return err
		}
		if _, err := entries.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(entries.Close(), compressed.Close())
}

func writeZip(w io.Writer, files []file) error {
	entries := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(f.mode)
		entry, err := entries.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return entries.Close()
}
