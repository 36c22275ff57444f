package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
)

const (
	wheelVersion = "1.32.0"
	npmVersion   = "1.31.1"
)

// source is an archive that holds the library.
type source struct {
	// command downloads the archive into the working directory.
	command []string
	extract func(archive, member string) ([]byte, error)
	// member is the library's path in the archive, and sha256 its checksum.
	member, sha256 string
	// notices are the paths of its licences. The npm package has none.
	notices []string
}

// sourcesFor lists a platform's sources, the smaller download first: a wheel is
// about 25 MB, and the npm package 115 MB. The makers no longer build for Intel Macs.
func sourcesFor(platform string) []source {
	switch platform {
	case "linux/amd64":
		return []source{
			wheel("manylinux_2_28_x86_64", "libonnxruntime.so."+wheelVersion, "6c1585d1bbf45b0712ea4a21b705c5fcb4ba04ff2e30f1fbf81a49faf658638f"),
			npm("linux/x64/libonnxruntime.so.1", "f19a4da48c4c65e0cdccff82354482f657fa91a3455b66174195b94ca55b0e6f"),
		}
	case "linux/arm64":
		return []source{
			wheel("manylinux_2_28_aarch64", "libonnxruntime.so."+wheelVersion, "49852228a93995158b2a813d4df487d47a1b76b0eaa894507ef49e91b6d7954a"),
			npm("linux/arm64/libonnxruntime.so.1", "152fb7d2f4f06acc5a38627fbca3e56ba2a9b984cb060d2ac500ac272afbb9ba"),
		}
	case "darwin/arm64":
		return []source{
			wheel("macosx_14_0_arm64", "libonnxruntime."+wheelVersion+".dylib", "fa585fabbea65b823b9a8f7e27d46aee3989d1be7e36b528203d3a1fd613aae7"),
			npm("darwin/arm64/libonnxruntime."+npmVersion+".dylib", "9a362365243b56da98a2ad65128a32d6f8066d1f39ce697e0fce997adf0586dc"),
		}
	}
	return nil
}

// wheel names a Python version and platform, so that every user gets the same file.
func wheel(platform, library, sha256 string) source {
	return source{
		command: []string{
			"python3", "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--retries=1", "--no-deps",
			"--only-binary=:all:", "--python-version=3.12", "--platform=" + platform, "onnxruntime==" + wheelVersion,
		},
		extract: fromZip, member: "onnxruntime/capi/" + library, sha256: sha256,
		notices: []string{"onnxruntime/LICENSE", "onnxruntime/ThirdPartyNotices.txt"},
	}
}

func npm(library, sha256 string) source {
	return source{
		command: []string{"npm", "pack", "--loglevel=error", "--fetch-retries=0", "--ignore-scripts", "onnxruntime-node@" + npmVersion},
		extract: fromTar, member: "package/bin/napi-v6/" + library, sha256: sha256,
	}
}

func fromZip(archive, member string) ([]byte, error) {
	files, err := zip.OpenReader(archive)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	return fs.ReadFile(files, member)
}

func fromTar(archive, member string) ([]byte, error) {
	file, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if err != nil {
			return nil, err
		}
		if header.Name == member {
			return io.ReadAll(files)
		}
	}
}
