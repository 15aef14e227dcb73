//go:build !unix

package keys

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a new file inherits its folder's permissions.
func keepOwner(*os.File, fs.FileInfo) error { return nil }
