package source

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/demur-go/demur/internal/problem"
)

// readBundle unpacks the archive itself, so that its files get the same reading as a folder's.
func readBundle(location string, problems *problem.List) (Files, error) {
	file, err := os.Open(location)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, errors.New("it is not a gzipped tar archive")
	}
	limited := io.LimitReader(unzipped, 2*maxBytes)
	archive := tar.NewReader(limited)
	found := collector{files: Files{}, problems: problems}
	for range maxEntries {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			if _, err := io.Copy(io.Discard, limited); err != nil { // The checksum comes last.
				return nil, err
			}
			return found.files, nil
		}
		if err != nil {
			return nil, err
		}
		name := strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(header.Name, `\`, "/")), "/")
		switch _, repeated := found.files[name]; {
		case name == "patch.json":
			err = errors.New("it is a delta bundle, which holds only changes")
		case header.Typeflag == tar.TypeDir, !relevant(name):
		case hidden(name) && (!IsRego(name) || strings.HasPrefix(path.Base(name), ".")):
			// `opa build` keeps the path that it was given, so rules may lie under a hidden folder.
		case header.Typeflag != tar.TypeReg:
			err = fmt.Errorf("%s is not a regular file", name)
		case repeated:
			err = fmt.Errorf("it holds %s twice", name)
		default:
			err = found.add(name, archive)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("it has more than %d files", maxEntries)
}
