package glsl

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/scene"
)

// Kind is the name under which sandbox.Main must be given Serve.
const Kind = "glsl"

// request gives the lengths of a name and a source, which follow it. The answer is a program as JSON.
type request struct{ Name, Source uint32 }

// TranslateConfined is Translate in a confined guest.
func TranslateConfined(ctx context.Context, name string, source []byte) (*scene.Program, error) {
	process, err := sandbox.Start(Kind, sandbox.Limits{})
	if err != nil {
		return nil, err
	}
	defer process.Kill()
	source = source[:min(len(source), maxSource+1)]
	session := decoder.Session{Guest: process, Patience: 20 * time.Second}
	answer, err := session.Ask(ctx, request{uint32(len(name)), uint32(len(source))}, append([]byte(name), source...), 8*maxOutput)
	if err != nil {
		return nil, err
	}
	program := new(scene.Program)
	if err := errors.Join(json.Unmarshal(answer, program), program.Check()); err != nil {
		return nil, session.Fail(err)
	}
	program.Name = name
	return program, nil
}

// Serve translates one shader for the client.
func Serve(client io.ReadWriter) error {
	var r request
	if err := binary.Read(client, decoder.Order, &r); err != nil {
		return err
	}
	data := make([]byte, r.Name+r.Source)
	if _, err := io.ReadFull(client, data); err != nil {
		return err
	}
	program, refusal := Translate(string(data[:r.Name]), data[r.Name:])
	answer, err := json.Marshal(program)
	if err != nil {
		return err
	}
	return decoder.WriteAnswer(client, answer, refusal)
}
