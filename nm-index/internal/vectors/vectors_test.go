package vectors

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"

	"neuralmind/schema/project"
)

func randomVector(seed uint64, dimensions int) []float32 {
	random := rand.New(rand.NewPCG(seed, 0))
	v := make([]float32, dimensions)
	for i := range v {
		v[i] = float32(random.NormFloat64())
	}
	return v
}

func TestQuantisingKeepsCosines(t *testing.T) {
	for seed := range uint64(100) {
		a, b := randomVector(seed, 380), randomVector(seed+1000, 380)
		var ab, aa, bb float64
		for i := range a {
			b[i] += a[i] * float32(seed) / 30
			ab, aa, bb = ab+float64(a[i]*b[i]), aa+float64(a[i]*a[i]), bb+float64(b[i]*b[i])
		}
		if got, want := float64(Quantise(a).Cosine(Quantise(b))), ab/math.Sqrt(aa*bb); math.Abs(got-want) > 0.005 {
			t.Errorf("seed %d: got %f, want %f", seed, got, want)
		}
	}
	if got := Quantise([]float32{0, 0}).Cosine(Quantise([]float32{1, 1})); got != 0 {
		t.Errorf("the zero vector gives %f", got)
	}
}

func TestCodesKeepCosinesWithoutBias(t *testing.T) {
	var bias float64
	for seed := range uint64(200) {
		a, b := randomVector(seed, 380), randomVector(seed+1000, 380)
		for i := range a {
			b[i] += a[i]
		}
		query, exact := Quantise(a), Quantise(b)
		coded, sum := exact.coded(), make([]float32, exact.Width())
		coded.AddTo(sum)
		miss := float64(query.Cosine(coded) - query.Cosine(exact))
		if bias += miss / 200; math.Abs(miss) > 0.015 || Quantise(sum).Cosine(exact) < 0.99 || math.Abs(float64(coded.Cosine(query.coded())-query.Cosine(exact))) > 0.025 {
			t.Errorf("seed %d: off by %f", seed, miss)
		}
	}
	if math.Abs(bias) > 0.001 {
		t.Errorf("off by %f on average", bias)
	}
	if got := Quantise([]float32{1, 1}).Cosine(Quantise([]float32{0, 0}).coded()); got != 0 {
		t.Errorf("the zero vector gives %f", got)
	}
}

func TestEightBitVectorsAreReadAndThenConverted(t *testing.T) {
	p, other := newStore(t)
	s := Open(p, "all-MiniLM-L6-v2-int8")
	defer s.Close()
	vector := func(key uint64) Vector { return Quantise(randomVector(key, 384)) }
	var old, fresh Batch
	for key := uint64(1); key <= 100; key++ {
		old.add(key, vector(key))
		s.Add(&fresh, 100+key, vector(100+key))
	}
	if err := errors.Join(s.Commit(&old), s.Commit(&fresh)); err != nil {
		t.Fatal(err)
	}
	s.load()
	if v, _ := s.Find(1); !reflect.DeepEqual(v, vector(1)) {
		t.Fatal("an old vector is not read")
	}
	commit(t, other, 1, 1)
	if err := errors.Join(s.Convert(), other.Convert()); err != nil {
		t.Fatal(err)
	}
	s.load()
	for key := uint64(1); key <= 200; key++ {
		if v, _ := s.Find(key); !reflect.DeepEqual(v, vector(key).coded()) {
			t.Fatalf("vector %d is not as a new store would have it", key)
		}
	}
	if other.load(); s.Size() > 200*220 || !has(other, 1) {
		t.Errorf("%d bytes are left; another model's vector is whole: %v", s.Size(), has(other, 1))
	}
}

func newStore(t *testing.T) (project.Project, *Store) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p := project.Project{Root: t.TempDir()}
	if err := p.Prepare(); err != nil {
		t.Fatal(err)
	}
	s := Open(p, "test")
	t.Cleanup(s.Close)
	return p, s
}

func commit(t *testing.T, s *Store, first, count uint64) {
	var batch Batch
	for key := first; key < first+count; key++ {
		s.Add(&batch, key, Quantise(randomVector(key, 8)))
	}
	if err := s.Commit(&batch); err != nil {
		t.Fatal(err)
	}
	if err := s.Merge(); err != nil {
		t.Fatal(err)
	}
	s.load()
}

func has(s *Store, key uint64) bool {
	v, ok := s.Find(key)
	return ok && v.Cosine(Quantise(randomVector(key, 8))) > 0.999
}

func TestManyCommitsLeaveFewBatchesAndEveryVector(t *testing.T) {
	p, s := newStore(t)
	for i := range uint64(40) {
		commit(t, s, 1+10*i, 10)
	}
	for key := uint64(1); key <= 400; key++ {
		if !has(s, key) {
			t.Fatalf("vector %d is lost", key)
		}
	}
	if len(s.batches) > 6 || has(s, 401) || CurrentModel(p) != "test" || Open(p, "other").Width() != 0 {
		t.Errorf("%d batches, current model %q", len(s.batches), CurrentModel(p))
	}
}

func TestPruneKeepsLiveAndRecentVectors(t *testing.T) {
	_, s := newStore(t)
	commit(t, s, 1, 2*spareVectors)
	if err := s.Prune(map[uint64]bool{1: true}, false); err != nil {
		t.Fatal(err)
	}
	s.load()
	if !has(s, 1) || has(s, 2) || !has(s, 2*spareVectors) {
		t.Errorf("live %v, old %v, recent %v", has(s, 1), has(s, 2), has(s, 2*spareVectors))
	}
}

func TestADamagedBatchCountsAsMissing(t *testing.T) {
	_, s := newStore(t)
	commit(t, s, 1, 100)
	commit(t, s, 200, 1)
	damaged := s.batches[1].path
	s.Close()
	if err := os.Truncate(damaged, 100); err != nil {
		t.Fatal(err)
	}
	s.load()
	if has(s, 1) || !has(s, 200) {
		t.Error("only the whole batch should be read")
	}
	commit(t, s, 300, 1)
	if _, err := os.Stat(damaged); err == nil {
		t.Error("the damaged batch was not deleted")
	}
}
