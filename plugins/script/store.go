package script

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/runtime/store"
	"github.com/zstar-go/zstar/sdk/wire"
)

const storeSignature = "store(key string, value any) keeps a string or other plain value between visits, for this world's origin alone. undefined deletes the key."

// A string is stored as it is, so that a plugin can share it. Any other value is jsonMark and
// then JSON, in which a float has a point or an exponent, and bytes are {"\u0000": BASE64}.
const jsonMark = "\x00"

func (s *scope) store(a arguments) (tengo.Object, error) {
	var data []byte
	if text, ok := a[1].(*tengo.String); ok && text.Value != "" && !strings.HasPrefix(text.Value, jsonMark) {
		data = []byte(text.Value)
	} else if a[1] != tengo.UndefinedValue {
		room := store.Quota
		value, err := toJSON(a[1], 0, &room)
		if err != nil {
			return nil, err
		}
		if data, err = json.Marshal(value); err != nil {
			return nil, err
		}
		data = append([]byte(jsonMark), data...)
	}
	if len(data) > store.Quota {
		return nil, errTooBigToStore
	}
	return nil, s.link.Emit(wire.Must("client.store", a.text(0), data))
}

var errTooBigToStore = fmt.Errorf("the value is larger than the quota of %d KiB", store.Quota>>10)

// toJSON returns a value for encoding/json. room is what is left of the quota.
func toJSON(value tengo.Object, depth int, room *int) (result any, err error) {
	const deepest = 100
	if *room--; *room < 0 {
		return nil, errTooBigToStore
	}
	if depth > deepest {
		return nil, errors.New("the value contains itself, or nests too deep")
	}
	switch v := value.(type) {
	case *tengo.Int, *tengo.Bool, *tengo.Undefined:
		return tengo.ToInterface(v), nil
	case *tengo.String:
		if *room -= len(v.Value); !utf8.ValidString(v.Value) {
			return nil, errors.New("a string in the value is not UTF-8; store it as bytes")
		}
		return v.Value, nil
	case *tengo.Bytes:
		*room -= len(v.Value)
		return map[string][]byte{jsonMark: v.Value}, nil
	case *tengo.Float:
		if math.IsNaN(v.Value) || math.IsInf(v.Value, 0) {
			return nil, errors.New("a number in the value is not finite")
		}
		return json.Number(strconv.FormatFloat(v.Value, 'e', -1, 64)), nil
	case *tengo.ImmutableMap:
		return toJSON(&tengo.Map{Value: v.Value}, depth, room)
	case *tengo.Map:
		entries := map[string]any{}
		for key, entry := range v.Value {
			if *room -= len(key); key == jsonMark || !utf8.ValidString(key) {
				return nil, fmt.Errorf("a map's key cannot be %q", key)
			}
			if entries[key], err = toJSON(entry, depth+1, room); err != nil {
				return nil, err
			}
		}
		return entries, nil
	}
	list, ok := elements(value)
	if !ok {
		return nil, fmt.Errorf("a %s cannot be stored", value.TypeName())
	}
	entries := make([]any, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		entries[i], err = toJSON(list[i], depth+1, room)
	}
	return entries, err
}

// decodeStored reverses store. What it did not write is a string.
func decodeStored(data []byte) tengo.Object {
	if text, marked := bytes.CutPrefix(data, []byte(jsonMark)); marked {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		var value any
		if decoder.Decode(&value) == nil {
			return fromJSON(value)
		}
	}
	return newString(string(data))
}

func fromJSON(value any) tengo.Object {
	switch v := value.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return &tengo.Int{Value: n}
		}
		f, _ := v.Float64() // it has been checked
		return newFloat(f)
	case string:
		return newString(v)
	case bool:
		return newBool(v)
	case []any:
		return newArray(v, fromJSON)
	case map[string]any:
		if text, ok := v[jsonMark].(string); ok {
			data, _ := base64.StdEncoding.DecodeString(text) // as much as is sound
			return &tengo.Bytes{Value: data}
		}
		entries := fields{}
		for key, entry := range v {
			entries[key] = fromJSON(entry)
		}
		return &tengo.Map{Value: entries}
	}
	return tengo.UndefinedValue
}
