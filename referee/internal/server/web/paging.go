package web

import (
	"strconv"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// largestPage is the most entries that one request gives.
const largestPage = 1000

// page reads the parameters before and limit. It asks for one entry more, by which [paged] knows whether others follow.
func (v *visit) page(usual int64) (store.Page, error) {
	var before int64
	if err := v.numbers(map[string]*int64{"before": &before, "limit": &usual}); err != nil {
		return store.Page{}, err
	}
	if usual == 0 {
		return store.Page{}, refusal.Invalid.Errorf("limit must be at least 1. Correct it in the address.")
	}
	return store.Page{Before: before, Size: int(min(usual, largestPage)) + 1}, nil
}

// paged cuts a list to its page, and gives the address of the next, or "".
func paged[T any](v *visit, list []T, p store.Page, id func(T) int64) (_ []T, next string) {
	if len(list) < p.Size {
		return append([]T{}, list...), ""
	}
	list = list[:p.Size-1]
	return list, v.with("before", id(list[len(list)-1]))
}

// with is the page's address with one parameter changed.
func (v *visit) with(name string, value int64) string {
	query := v.r.URL.Query()
	query.Set(name, strconv.FormatInt(value, 10))
	query.Del("done")
	return v.r.URL.Path + "?" + query.Encode()
}

// window cuts a list that is not in the order of its ids, by the parameters offset and limit.
func window[T any](v *visit, list []T, usual int64) (_ []T, next string, err error) {
	var offset int64
	p, err := v.page(usual)
	if err == nil {
		err = v.numbers(map[string]*int64{"offset": &offset})
	}
	if err != nil {
		return nil, "", err
	}
	list = list[min(offset, int64(len(list))):]
	if len(list) < p.Size {
		return append([]T{}, list...), "", nil
	}
	return list[:p.Size-1], v.with("offset", offset+int64(p.Size-1)), nil
}
