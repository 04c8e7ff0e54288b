package web

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
)

// largestPaste bounds a form's text, which is held in memory.
const largestPaste = 1 << 20

// uploadRoom is the size of the largest request that has a file.
func (v *visit) uploadRoom() int64 { return v.contest.UploadLimit() + largestPaste }

// readParts reads a multipart form up to its field "file", whose content it leaves for the
// caller to read. The Content is nil if no file was chosen.
func (v *visit) readParts() (contest.Upload, error) {
	v.Form = url.Values{}
	if v.r.ContentLength > v.uploadRoom() {
		return contest.Upload{}, v.contest.TooLarge()
	}
	parts, err := v.r.MultipartReader()
	if err != nil {
		return contest.Upload{}, refusal.Invalid.Errorf("Send the bot as multipart/form-data, in the field file.")
	}
	for room := int64(largestPaste); ; {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a form that was cut short
			return contest.Upload{}, nil
		} else if err != nil {
			return contest.Upload{}, blameSender(err)
		}
		if part.FormName() == "file" && part.FileName() != "" {
			return contest.Upload{Filename: part.FileName(), Content: sent{part}}, nil
		}
		text, err := io.ReadAll(io.LimitReader(sent{part}, room+1))
		if err != nil {
			return contest.Upload{}, err
		}
		room -= int64(len(text))
		if room < 0 {
			return contest.Upload{}, refusal.TooLarge.Errorf("Pasted code is limited to 1 MiB. Upload it as a file, in the field file.")
		}
		v.Form.Set(part.FormName(), strings.ReplaceAll(string(text), "\r\n", "\n"))
	}
}

// sent is content whose errors are the sender's, and not the server's.
type sent struct{ io.Reader }

func (s sent) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // as the contract of a reader has it
		err = blameSender(err)
	}
	return n, err
}

func blameSender(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	return refusal.Invalid.Errorf("The upload was cut short or damaged, so nothing was stored. Send it again.")
}

// readUpload returns the file that was chosen, or else the code that was pasted.
func (v *visit) readUpload() (contest.Upload, error) {
	upload, err := v.readParts()
	if err != nil || upload.Content != nil {
		return upload, err
	}
	i := slices.IndexFunc(everyLanguage, func(l language) bool { return l.Key == v.Form.Get("language") })
	if i < 0 || strings.TrimSpace(v.Form.Get("code")) == "" {
		return upload, refusal.Invalid.Errorf("No bot was sent. Choose a file, which goes in the field file, or paste code.")
	}
	return contest.Upload{Filename: everyLanguage[i].filename, Standard: everyLanguage[i].standard, Content: strings.NewReader(v.Form.Get("code"))}, nil
}
