package keys

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	heading  = "# demur's keys, one a line: name, tenant, roles, hash. Delete a line to revoke its key."
	lockWait = 5 * time.Second
)

// Add makes a key, writes its hash to the file, and returns the key, which cannot be recovered later.
func Add(path, name, tenant string, roles []Role) (string, error) {
	secret := "demur_" + rand.Text()
	key := Key{Name: name, Tenant: tenant, Roles: roles, Hash: HashOf(secret)}
	if err := key.validate(); err != nil {
		return "", err
	}
	err := edit(path, func(lines []string) ([]string, error) {
		if _, err := parse(path, lines); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(lines, named(name)) {
			return nil, fmt.Errorf("%s already has a key named %s: revoke it, or choose another name", path, name)
		}
		if lines == nil {
			lines = []string{heading}
		}
		return append(lines, fmt.Sprintf("%s %s %s %s%x", name, tenant, key.RoleList(), hashPrefix, key.Hash)), nil
	})
	if err != nil {
		return "", err
	}
	return secret, nil
}

// Revoke removes a key. Faults on other lines do not stand in its way.
func Revoke(path, name string) error {
	return edit(path, func(lines []string) ([]string, error) {
		if !slices.ContainsFunc(lines, named(name)) {
			return nil, fmt.Errorf("%s has no key named %s", path, name)
		}
		return slices.DeleteFunc(lines, named(name)), nil
	})
}

func named(name string) func(line string) bool {
	return func(line string) bool {
		columns := columnsOf(line)
		return len(columns) > 0 && columns[0] == name
	}
}

// edit writes the new content to a lock file and renames that over the old, so that a reader never
// sees half a file and two edits never lose one another.
func edit(path string, change func(lines []string) ([]string, error)) (err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := lock(path + ".lock")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			draft.Close()
			os.Remove(draft.Name())
		}
	}()

	lines, err := readLines(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if lines, err = change(lines); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		// The service must still be able to read the file, or it would miss a revocation.
		if err := errors.Join(keepOwner(draft, old), draft.Chmod(old.Mode().Perm())); err != nil {
			return fmt.Errorf("cannot keep the owner and mode of %s: %w", path, err)
		}
	}
	_, err = draft.WriteString(strings.Join(lines, "\n") + "\n")
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func lock(path string) (*os.File, error) {
	for deadline := time.Now().Add(lockWait); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
	return nil, fmt.Errorf("%s is in the way: if no other `demur keys` is running, remove it", path)
}
