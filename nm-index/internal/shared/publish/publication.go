package publish

import (
	"cmp"
	"context"
	"os"
	"slices"

	"neuralmind/nm-index/internal/shared/checkout"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/shared/remote"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// publication is the work of storing one snapshot.
type publication struct {
	Options
	ctx      context.Context
	pipe     *stream.Pipe
	checkout checkout.Checkout
	// scratch is a temporary project, in which update stages its segments.
	scratch project.Project
	update  *store.Update

	communities []record.Community
	linkState   string
	fromIndex   bool
	// amends means that nothing is said of this commit's files.
	amends bool
	// overtaken means that the commit got another snapshot since the stream's base.
	overtaken bool

	db *database.DB
	// suited is the snapshot that a reader would get, and next the one being made.
	suited  *database.Snapshot
	next    database.Snapshot
	vectors *vectors.Store
	model   database.Model
	digests digests
	written record.Written
}

// with runs publish, and reports what it stored.
func (o Options) with(ctx context.Context, pipe *stream.Pipe, publish func(*publication) error) error {
	job := &publication{Options: o, ctx: ctx, pipe: pipe, digests: digests{}}
	p, err := pipe.Project()
	if err == nil {
		job.checkout, err = o.Find(ctx, p)
	}
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "nm-index-pg-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	job.scratch = project.Project{Root: dir, Git: &project.Repository{Top: dir, Dir: dir, CommonDir: dir}}
	job.update = store.NewUpdate(job.scratch)
	job.update.Compact = o.Compact
	defer job.close()
	if err := publish(job); err != nil {
		return err
	}
	pipe.Emit(job.written)
	return pipe.Close()
}

func (job *publication) close() {
	job.update.Close()
	if job.db != nil {
		job.vectors.Close()
		job.db.Close()
	}
}

// begin starts the transaction, for a snapshot whose vectors are in the given project.
func (job *publication) begin(vectorsIn project.Project) (err error) {
	if job.db, err = database.Connect(job.ctx); err != nil {
		return err
	}
	job.vectors = vectors.Open(vectorsIn, vectors.CurrentModel(vectorsIn))
	err = job.db.Prepare()
	if err == nil && job.vectors.Width() > 0 { // beforehand, so that no other repository waits for the row
		job.model, err = job.db.AddModel(job.vectors.Model, job.vectors.Width())
	}
	if err == nil {
		err = job.db.BeginPublishing(job.checkout.Repository)
	}
	if err == nil {
		job.suited, err = remote.Choose(job.ctx, job.db, job.checkout)
	}
	return err
}

// current returns the snapshot that the commit has already, or nil.
func (job *publication) current() *database.Snapshot {
	if job.suited == nil || job.suited.Commit != job.checkout.Commit {
		return nil
	}
	return job.suited
}

// nearest returns the snapshot that likely shares most with this one, or nil.
func (job *publication) nearest() (*database.Snapshot, error) {
	switch {
	case job.Repair:
		return nil, nil
	case job.suited != nil:
		return job.suited, nil
	}
	return job.db.Newest(job.checkout.Repository, "")
}

// publish stores what wanted holds, and commits.
func (job *publication) publish(wanted *store.Snapshot) error {
	nearest, err := job.nearest()
	if err != nil || job.suited == nil && wanted.Content.Count() == 0 {
		return err
	}
	base, err := remote.Open(job.db, job.checkout.Project, nearest)
	if err != nil {
		return err
	}
	content, edges := job.compare(base.Content, wanted.Content, contentDigest), job.compare(base.Edges, wanted.Edges, edgesDigest)
	if job.fromIndex {
		job.written = content.count(wanted)
	}
	if err := job.describe(wanted, cmp.Or(nearest, new(database.Snapshot))); err != nil {
		return err
	}
	unchanged := nearest != nil && content.same() && edges.same()
	if err := job.store(wanted, content, edges, unchanged); err != nil {
		return err
	}
	if err := job.db.Commit(); err != nil {
		return err
	}
	job.written.Generation, job.written.Vectors = job.next.Generation, job.next.NewVectors
	job.pipe.Emit(job.next.Snapshot)
	return nil
}

// describe starts the next row, which inherits the communities and model that it is not given.
func (job *publication) describe(wanted *store.Snapshot, nearest *database.Snapshot) (err error) {
	c := job.checkout
	job.next = database.Snapshot{
		Snapshot:    record.Snapshot{Repository: c.Repository, Commit: c.Commit, Branch: c.Branch, Model: cmp.Or(job.model.Name, nearest.Model)},
		Communities: nearest.Communities, ModelID: cmp.Or(job.model.ID, nearest.ModelID),
	}
	if job.amends && job.suited != nil {
		job.next.Commit, job.next.Branch, job.next.Dirty = job.suited.Commit, job.suited.Branch, job.suited.Dirty
	} else if job.next.Dirty, err = job.checkClean(wanted); err != nil {
		return err
	}
	return job.addCommunities()
}

// store adds a row, unless the suited one says all that it would.
func (job *publication) store(wanted *store.Snapshot, content, edges difference, unchanged bool) error {
	next, old := &job.next, job.suited
	if job.overtaken && !unchanged {
		return conflict("was replaced")
	}
	stored, err := job.addSegments(content, edges, unchanged)
	if err != nil {
		return err
	}
	if err := job.addVectors(wanted); err != nil {
		return err
	}
	if old == nil || !unchanged || next.Commit != old.Commit || next.Branch != "" && next.Branch != old.Branch ||
		next.Dirty != old.Dirty || !slices.Equal(next.Packs, old.Packs) {
		if next.Manifest, err = stored.Seal(); err != nil {
			return err
		}
		return job.db.Insert(next)
	}
	next.Generation, next.Branch, next.PublishedAt, next.Bytes = old.Generation, old.Branch, old.PublishedAt, old.Bytes
	if next.NewVectors == 0 && next.ModelID == old.ModelID {
		return nil
	}
	return job.db.NoteVectors(old.Generation, next.ModelID, next.NewVectors)
}
