package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
)

func (s *session) writeDump() (err error) {
	if s.flags.dump == "" {
		return nil
	}
	var data []byte
	s.Client.Do(func() { data, err = json.Marshal(s.Client.Dump()) })
	if err != nil {
		return err
	}
	data = append(data, '\n')
	if s.flags.dump == "-" {
		_, err = os.Stdout.Write(data)
		return err
	}
	return os.WriteFile(s.flags.dump, data, 0o666)
}

func (s *session) writeScreenshot(take func() (*image.NRGBA, error)) error {
	if s.flags.screenshot == "" {
		return nil
	}
	img, err := take()
	if err != nil {
		return fmt.Errorf("cannot take the screenshot: %w", err)
	}
	file, err := os.Create(s.flags.screenshot)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, img), file.Close())
}
