//go:build postgres

package conformance

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

const withVectors = "NEURALMIND_VECTORS=wait"

func (c checkout) snapshots() []record.Snapshot {
	return all[record.Snapshot](c.t, c.sh("nm-index-pg snapshots"))
}

func TestUnchangedFilesAndVectorsAreStoredOnce(t *testing.T) {
	d, first := published(t, withVectors)
	first.commit("refund").clone().sh("neuralmind snapshot publish")
	both := first.snapshots()
	if len(both) != 2 {
		t.Fatalf("got %+v", both)
	}
	later, earlier := both[0], both[1]
	// The new file has a card and a chunk.
	if later.Files != earlier.Files+1 || later.NewVectors < 1 || later.NewVectors > 2 || later.NewBytes > earlier.NewBytes/2 {
		t.Errorf("after %+v\ncame %+v", earlier, later)
	}
	wantEqual(t, "the count of vectors", d.sql("SELECT count(*) FROM neuralmind.vectors"), fmt.Sprint(earlier.NewVectors+later.NewVectors))
	before := d.contents()
	first.clone().sh("neuralmind snapshot publish")
	wantEqual(t, "the database after a commit is published again", d.contents(), before)
}

func TestPullingLeavesNothingToEmbed(t *testing.T) {
	_, publisher := published(t, withVectors)
	laptop := publisher.clone()
	wantIn(t, laptop.sh("neuralmind snapshot pull"), "Pulled example.com/team/shop")
	laptop.sh("neuralmind build --vectors off")
	if missing := substance(laptop.sh("nm-index dump --unembedded")); missing != "" {
		t.Errorf("left to embed: %s", missing)
	}
	const ask = `echo '{"type":"query","text":"sum of the prices"}' | nm-embed | nm-index search`
	got := laptop.sh(ask)
	wantIn(t, got, "vector_best")
	wantEqual(t, "the search", substance(got), substance(publisher.sh(ask)))
}

func TestReadersSeeTheOldSnapshotOrTheNewWhole(t *testing.T) {
	d, c := published(t)
	reader := c.clone().with("NEURALMIND_SHARED_BRANCH=main", "NEURALMIND_SHARED_CACHE_MB=0", "NEURALMIND_SHARED_REPOSITORY=example.com/team/shop")
	reader.sh("rm -rf .git") // so it follows the branch
	read := func() string { return substance(reader.sh("nm-index-pg dump")) }
	old := read()
	release := d.holdPublishers()
	publisher, problems := c.commit("refund").commit("rebate").startPublishing()
	d.await(1, blocked)
	wantEqual(t, "a dump during the publication", read(), old)
	release()
	seen := []string{read(), read()}
	if err := publisher.Wait(); err != nil {
		t.Fatal(err, problems)
	}
	current := read()
	wantIn(t, current, "refund.py", "rebate.py")
	for _, got := range seen {
		if got != old {
			wantEqual(t, "a dump as the publication ends", got, current)
		}
	}
}

func TestTwoPublishersAtOnce(t *testing.T) {
	d, c := published(t)
	release := d.holdPublishers()
	clones, running := map[string]checkout{}, map[*exec.Cmd]*strings.Builder{}
	for _, name := range []string{"refund", "rebate"} {
		clones[name] = c.clone().commit(name)
		publisher, problems := clones[name].startPublishing()
		running[publisher] = problems
	}
	d.await(2, blocked)
	release()
	for publisher, problems := range running {
		if err := publisher.Wait(); err != nil {
			t.Fatal(err, problems)
		}
	}
	for name, clone := range clones {
		wantEqual(t, name+"'s snapshot", substance(clone.sh("nm-index-pg dump")), substance(clone.sh("nm-index dump")))
	}
}

func TestTwoFirstPublishersShareTheMakingOfTables(t *testing.T) {
	t.Parallel()
	c := newShop(t, newDatabase(t, server).env()...)
	c.sh(`neuralmind build
		nm-index-pg publish --repository one & first=$!
		nm-index-pg publish --repository two
		wait $first`)
	wantIn(t, c.sh("neuralmind snapshot list --all"), "one at", "two at")
}

func TestAnInterruptedPublicationLeavesNothing(t *testing.T) {
	for name, interrupt := range map[string]func(database, *exec.Cmd){
		"killed": func(_ database, publisher *exec.Cmd) { publisher.Process.Kill() },
		"disconnected": func(d database, _ *exec.Cmd) {
			d.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND " + blocked)
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, c := published(t)
			before, release := d.contents(), d.holdPublishers()
			publisher, problems := c.commit("refund").startPublishing()
			d.await(1, blocked+" AND backend_xid IS NOT NULL") // it has written something
			interrupt(d, publisher)
			if publisher.Wait() == nil {
				t.Fatal("the publisher claims success")
			}
			if name == "disconnected" {
				wantIn(t, problems.String(), "connection")
			}
			release()
			d.await(0, "backend_xid IS NOT NULL")
			wantEqual(t, "the database", d.contents(), before)
			c.sh("neuralmind snapshot publish && nm-index-pg check")
			wantIn(t, c.clone().sh("neuralmind search refund"), "refund.py")
		})
	}
}

func TestAStoppedServerIsAClearErrorAndLosesNothing(t *testing.T) {
	t.Parallel()
	own, err := startServer()
	if err != nil {
		t.Fatal(err)
	}
	defer own.Stop()
	c := newShop(t, newDatabase(t, own).env()...)
	c.sh("neuralmind snapshot publish")
	sandbox, before := c.clone(), c.sh("nm-index dump")
	own.Stop()
	for line, in := range map[string]checkout{
		"neuralmind snapshot publish": c, "neuralmind snapshot pull": c, "neuralmind snapshot list": c, "neuralmind search total": sandbox,
	} {
		if got := in.try(line, ""); got.code != 1 || !strings.Contains(got.problems, "shared index") {
			t.Errorf("%s: %+v", line, got)
		}
	}
	wantEqual(t, "the local index", substance(c.sh("nm-index dump")), substance(before))
	wantIn(t, c.sh("neuralmind search total"), "cart.py")
	wantIn(t, c.sh("neuralmind doctor"), "[warn] Shared index")
	wantIn(t, sandbox.try("neuralmind doctor", "").out, "[fail] Shared index")
	if got := sandbox.try("neuralmind _hook prompt-submit", prompt); got != (outcome{}) {
		t.Errorf("the hook: %+v", got)
	}
}

func TestPruningKeepsWhatIsLeftWhole(t *testing.T) {
	d, c := published(t, withVectors)
	c.sh("git rm -q shop/tax.py && git commit -q -m untaxed && neuralmind snapshot publish --compact")
	before, dump := d.contents(), c.sh("nm-index-pg dump")
	wantIn(t, c.sh("neuralmind snapshot prune --keep 1 --dry-run"), "Would delete 1 snapshot")
	wantIn(t, c.sh("neuralmind snapshot prune --older-than 1d"), "Deleted 0 snapshots")
	wantEqual(t, "the database", d.contents(), before)
	if freed := only[record.Pruned](t, c.sh("nm-index-pg prune --keep 1")); freed.Snapshots != 1 || freed.Packs == 0 || freed.Vectors == 0 {
		t.Errorf("got %+v", freed)
	}
	fresh := c.clone()
	wantEqual(t, "the snapshot that is left", substance(fresh.sh("nm-index-pg dump")), substance(dump))
	if vectors := only[record.Stats](t, fresh.sh("nm-index-pg check")).Vectors; vectors.Embedded != vectors.Total || len(c.snapshots()) != 1 {
		t.Errorf("got %+v and %+v", vectors, c.snapshots())
	}
}

func TestUncommittedChangesAreNotPublishedUnasked(t *testing.T) {
	d, c := published(t)
	before := d.contents()
	wantIn(t, c.try("echo 'draft = 1' >>shop/tax.py && neuralmind snapshot publish", "").problems, "--dirty")
	wantEqual(t, "the database", d.contents(), before)
	wantIn(t, c.sh("neuralmind snapshot publish --dirty"), "with uncommitted changes")
}
