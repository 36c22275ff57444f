package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// measureLoading loads made-up orders as a data source.
func measureLoading(b *bench) (*table, error) {
	result := &table{title: "Loading a CSV file", columns: []string{"Program", "Rows", "Seconds", "CPU seconds", "Peak MB"}}
	for _, rows := range []int{100_000, 1_000_000} {
		if err := b.loadOrders(result, rows); err != nil {
			return nil, err
		}
	}
	result.note("One run each, of six columns. The sqlite3 shell stores every cell as text; nm-table also types and profiles them.")
	return result, nil
}

func (b *bench) loadOrders(result *table, rows int) error {
	ours, err := b.program("table", filepath.Join(b.Bin, "nm-table"))
	if err != nil {
		return err
	}
	defer os.RemoveAll(ours.home)
	if err := writeOrders(filepath.Join(ours.home, "orders.csv"), rows); err != nil {
		return err
	}
	commands := []*exec.Cmd{ours.command("load", "--project=.", "orders.csv")}
	if path, err := exec.LookPath("sqlite3"); err == nil {
		shell := ours
		shell.path = path
		commands = append(commands, shell.command("orders.db", ".import --csv orders.csv orders"))
	}
	for _, command := range commands {
		start := time.Now()
		if _, err := output(command); err != nil {
			return err
		}
		state := command.ProcessState
		result.add(filepath.Base(command.Path), fmt.Sprint(rows), fmt.Sprintf("%.1f", time.Since(start).Seconds()),
			fmt.Sprintf("%.1f", (state.UserTime()+state.SystemTime()).Seconds()), fmt.Sprint(peakBytes(state)>>20))
	}
	return nil
}

func writeOrders(path string, rows int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 1))
	fmt.Fprintln(out, "order_id,placed,region,product,quantity,amount")
	for id := range rows {
		placed := time.Unix(1_600_000_000+random.Int64N(100_000_000), 0).UTC().Format(time.DateTime)
		fmt.Fprintf(out, "%d,%s,%s,\"Part %d, boxed\",%d,%.2f\n", id+1, placed,
			[]string{"North", "South", "East", "West"}[random.IntN(4)], random.IntN(500), 1+random.IntN(9), random.Float64()*200)
	}
	return errors.Join(out.Flush(), file.Close())
}

// peakBytes is the most memory that a process held.
func peakBytes(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
