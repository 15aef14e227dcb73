package certfile

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
)

func issue(t *testing.T, serial byte, certPath, keyPath string) {
	t.Helper()
	key := ed25519.NewKeyFromSeed(append(make([]byte, ed25519.SeedSize-1), serial))
	template := &x509.Certificate{SerialNumber: big.NewInt(int64(serial))}
	certDER, certErr := x509.CreateCertificate(nil, template, template, key.Public(), key)
	keyDER, keyErr := x509.MarshalPKCS8PrivateKey(key)
	err := errors.Join(certErr, keyErr,
		os.WriteFile(certPath, append([]byte("\ufeff"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})...), 0o600),
		os.WriteFile(keyPath, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))
	if err != nil {
		t.Fatal(err)
	}
}

func TestARenewalIsTakenOnceBothFilesMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		cert, key := filepath.Join(folder, "cert"), filepath.Join(folder, "key")
		issue(t, 1, cert, key)
		config, err := Config(cert, key, zerolog.Nop())
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range []struct {
			keyPath string
			want    int64
		}{{key + ".elsewhere", 1}, {key, 2}} {
			issue(t, 2, cert, step.keyPath)
			time.Sleep(rereadEvery)
			if got, err := config.GetCertificate(nil); err != nil || got.Leaf.SerialNumber.Int64() != step.want {
				t.Fatalf("want certificate %d, got %v", step.want, err)
			}
		}
		if _, err := Config(key, cert, zerolog.Nop()); err == nil {
			t.Error("swapped files were taken")
		}
	})
}
