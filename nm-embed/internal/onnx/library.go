// Package onnx runs a sentence model in ONNX Runtime.
//
// Nothing here is released before the process ends: the operating system does
// that far sooner than the library.
package onnx

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/schema/settings"
)

// Load loads the library, once, and returns its version.
var Load = sync.OnceValues(func() (string, error) {
	if err := load(); err != nil {
		return "", &embedding.Problem{
			Cause:  fmt.Errorf("ONNX Runtime cannot be loaded: %w", err),
			Remedy: `run "make install" again with pip or npm on the PATH, or name the library (1.24 or later) in NEURALMIND_ORT_LIBRARY`,
		}
	}
	return ort.GetVersion(), nil
})

func load() error {
	path, err := libraryPath()
	if err != nil {
		return err
	}
	// Recent builds upload usage data unless this is set before they start.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(path)
	return ort.InitializeEnvironment(ort.WithLogLevelFatal())
}

func libraryPath() (string, error) {
	if path := settings.Own(settings.ModelLibrary).Text; path != "" {
		return path, nil
	}
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err = filepath.EvalSymlinks(program)
	return filepath.Join(filepath.Dir(program), LibraryName()), err
}

// LibraryName is the name of the library's file beside the program.
func LibraryName() string {
	if runtime.GOOS == "darwin" {
		return "libonnxruntime.dylib"
	}
	return "libonnxruntime.so"
}
