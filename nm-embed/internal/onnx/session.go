package onnx

import (
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"neuralmind/nm-embed/internal/embedding"
)

// The inputs that a BERT model may take.
const (
	inputIDs   = "input_ids"
	inputMask  = "attention_mask"
	inputTypes = "token_type_ids"
)

// Signature names a model's inputs and the output that holds its hidden states.
type Signature struct {
	Inputs []string
	Output string
}

// Session is a model ready to run. It is safe for concurrent use, and each run
// stays on its caller's thread.
type Session struct {
	inputs  []string
	session *ort.DynamicAdvancedSession
}

// Inspect returns the signature of the model in an .onnx file.
func Inspect(path string) (Signature, error) {
	options, err := newOptions(ort.GraphOptimizationLevelDisableAll)
	if err != nil {
		return Signature{}, err
	}
	inputs, outputs, err := ort.GetInputOutputInfoWithOptions(path, options)
	if err != nil {
		return Signature{}, err
	}
	if len(outputs) == 0 {
		return Signature{}, errors.New("the model has no output")
	}
	signature := Signature{Output: outputs[0].Name}
	for _, input := range inputs {
		if !slices.Contains([]string{inputIDs, inputMask, inputTypes}, input.Name) {
			return Signature{}, fmt.Errorf("the model takes an input named %q, which BERT models do not", input.Name)
		}
		signature.Inputs = append(signature.Inputs, input.Name)
	}
	return signature, nil
}

// Compile optimises the model in an .onnx file. Unless saveAs is empty, it
// leaves the result there for [Open].
func Compile(path string, signature Signature, saveAs string) (*Session, error) {
	// The level above this one would tie the saved graph to this processor.
	options, err := newOptions(ort.GraphOptimizationLevelEnableExtended)
	if err == nil && saveAs != "" {
		err = errors.Join(options.SetOptimizedModelFilePath(saveAs), options.AddSessionConfigEntry("session.save_model_format", "ORT"))
	}
	if err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSession(path, signature.Inputs, []string{signature.Output}, options)
	return &Session{signature.Inputs, session}, err
}

// Tuning says what a session should be quick at. Both give the same vectors.
type Tuning int

const (
	// ForStart uses the weights where they lie.
	ForStart Tuning = iota
	// ForThroughput first rearranges them to suit the processor.
	ForThroughput
)

// Open starts a graph that [Compile] saved. The session reads its weights from
// graph for as long as it lives, so that must be memory which Go does not manage.
func Open(graph []byte, signature Signature, tuning Tuning) (*Session, error) {
	switches := []string{"session.use_ort_model_bytes_directly", "session.use_ort_model_bytes_for_initializers"}
	if tuning == ForStart {
		switches = append(switches, "session.disable_prepacking")
	}
	options, err := newOptions(ort.GraphOptimizationLevelDisableAll, switches...)
	if err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(graph, signature.Inputs, []string{signature.Output}, options)
	return &Session{signature.Inputs, session}, err
}

func newOptions(level ort.GraphOptimizationLevel, switches ...string) (*ort.SessionOptions, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	err = errors.Join(options.SetIntraOpNumThreads(1), options.SetGraphOptimizationLevel(level))
	for _, name := range switches {
		err = errors.Join(err, options.AddSessionConfigEntry(name, "1"))
	}
	return options, err
}

// Embed returns the mean of the tokens' hidden states, at unit length. It takes
// one text, because a quantised model's output depends on the rest of a batch.
func (s *Session) Embed(ids []int64) ([]float32, error) {
	inputs := make([]ort.Value, len(s.inputs))
	for i, name := range s.inputs {
		tensor, err := ort.NewTensor(ort.NewShape(1, int64(len(ids))), inputValues(name, ids))
		if err != nil {
			return nil, err
		}
		defer tensor.Destroy()
		inputs[i] = tensor
	}
	outputs := []ort.Value{nil}
	if err := s.session.Run(inputs, outputs); err != nil {
		return nil, err
	}
	defer outputs[0].Destroy()
	return pool(outputs[0])
}

func inputValues(name string, ids []int64) []int64 {
	switch name {
	case inputMask:
		return slices.Repeat([]int64{1}, len(ids))
	case inputTypes:
		return make([]int64, len(ids))
	}
	return ids
}

func pool(output ort.Value) ([]float32, error) {
	states, ok := output.(*ort.Tensor[float32])
	shape := output.GetShape()
	if !ok || len(shape) < 2 || shape.FlattenedSize() == 0 {
		return nil, errors.New("the model's first output is not a table of float32 hidden states")
	}
	sum := make([]float32, shape[len(shape)-1])
	for state := range slices.Chunk(states.GetData(), len(sum)) {
		for i, value := range state {
			sum[i] += value
		}
	}
	return sum, embedding.Normalize(sum)
}
