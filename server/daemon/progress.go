package daemon

import (
	"io"
	"net/http"
	"slices"
	"time"
)

// progressStep is how much of an answer must be taken within each wait.
const progressStep = 64 << 10

// whileProgressing lets a transfer of any length go on for as long as it never stalls for the wait.
// A body that the handler does not read gets no more time than the server's ReadTimeout.
func whileProgressing(wait time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := &progressWriter{ResponseWriter: w, control: http.NewResponseController(w), wait: wait}
		if r.Body != http.NoBody {
			r = r.WithContext(r.Context()) // a copy, since net/http goes on using the original's body
			r.Body = &progressReader{ReadCloser: r.Body, answer: answer}
		}
		next.ServeHTTP(answer, r)
		answer.extend() // for what is still buffered
	})
}

type progressWriter struct {
	http.ResponseWriter
	control *http.ResponseController
	wait    time.Duration
}

// extend fails only on a closed connection, which the next write reports.
func (w *progressWriter) extend() { _ = w.control.SetWriteDeadline(time.Now().Add(w.wait)) }

func (w *progressWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *progressWriter) Write(data []byte) (total int, err error) {
	for piece := range slices.Chunk(data, progressStep) {
		w.extend()
		n, err := w.ResponseWriter.Write(piece)
		if total += n; err != nil {
			return total, err
		}
	}
	return total, nil
}

func (w *progressWriter) Flush() {
	w.extend()
	_ = w.control.Flush()
}

type progressReader struct {
	io.ReadCloser
	answer *progressWriter
	ended  bool // a deadline set after that would cancel the request's context
}

func (r *progressReader) Read(into []byte) (int, error) {
	if !r.ended {
		r.answer.extend() // for a 100 Continue
		_ = r.answer.control.SetReadDeadline(time.Now().Add(r.answer.wait))
	}
	n, err := r.ReadCloser.Read(into)
	r.ended = r.ended || err != nil
	return n, err
}
