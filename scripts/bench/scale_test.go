package main

import (
	"fmt"
	"path"
	"testing"
)

func TestSubsetTakesWholeFoldersFromEveryPart(t *testing.T) {
	const perFolder = 5
	var files []treeFile
	for top, folders := range map[string]int{"drivers": 600, "docs": 200} {
		for i := range folders * perFolder {
			files = append(files, treeFile{fmt.Sprintf("%s/%03d/%d.c", top, i/perFolder, i), 100})
		}
	}
	inFolder, inTop := map[string]int{}, map[string]int{}
	for _, file := range subset(files, len(files)/10) {
		inFolder[path.Dir(file.path)]++
		inTop[path.Dir(path.Dir(file.path))]++
	}
	if inTop["drivers"] != 300 || inTop["docs"] != 100 {
		t.Errorf("took %v, want a tenth of each", inTop)
	}
	for folder, count := range inFolder {
		if count != perFolder {
			t.Errorf("took %d files of %s", count, folder)
		}
	}
}
