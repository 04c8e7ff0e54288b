package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"path/filepath"

	"botmatch/referee/internal/bot/source"
)

// hasher writes lengths before contents, so that no two inputs run together.
type hasher struct{ hash.Hash }

func newHasher() hasher { return hasher{sha256.New()} }

func (h hasher) sum() string { return hex.EncodeToString(h.Sum(nil)) }

func (h hasher) words(words ...string) { fmt.Fprintf(h, "%q\n", words) }

func (h hasher) tree(tree source.Tree) error {
	for _, e := range tree.Entries {
		h.words(e.Name, e.Mode.Type().String(), e.Perm().String(), fmt.Sprint(e.Size), e.Link)
		var err error
		if e.Mode.IsRegular() {
			err = tree.WriteContent(h, e)
		} else if e.Escapes {
			// A shared header, say, is not an own file, but a change to it must not go unseen.
			content, _ := source.Head(tree.Path(e), 4<<20)
			h.words(string(content))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hashWords(words ...string) string {
	h := newHasher()
	h.words(words...)
	return h.sum()
}

// hash covers the command and the own files, given by [Source.list], but not where they lie.
func (s *Source) hash(trees []source.Tree) (string, error) {
	h := newHasher()
	if s.Dialect != "" {
		h.words("dialect", s.Dialect)
	}
	for i, word := range s.all() {
		switch {
		case i == 0 && s.isFolder():
			h.words("folder")
		case word.Path != "":
			h.words(word.Flag, filepath.Base(word.Path))
		default:
			h.words(word.Text)
		}
		if err := h.tree(trees[i]); err != nil {
			return "", err
		}
	}
	return h.sum(), nil
}
