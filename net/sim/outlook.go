package sim

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Characters take their turns one after another, since each may bump into the
// last. But in most ticks most of them meet only the map. So spare cores run ahead
// of a crowd's turns and forecast its steps as if nothing else were there. A turn
// takes its forecast if that is ready and proves true, and otherwise does the work
// itself. The world comes out the same to the last bit either way.

const (
	// leastCrowd is the fewest characters that are worth forecasting.
	leastCrowd = 128
	// forecastBatch is how many forecasts pass between cores at a time.
	forecastBatch = 16
	// mostForecasters is more than enough to keep ahead of the turns.
	mostForecasters = 3
)

// outlook is one tick's forecasts, in slot order.
type outlook struct {
	forecasts []forecast
	// ready is set for a batch once it belongs to the World's goroutine again.
	ready []atomic.Bool
	// taken counts the batches that forecasters have begun, or need not begin.
	taken       atomic.Int32
	forecasters []*forecaster
	running     sync.WaitGroup
}

// lookAhead starts forecasting the characters that have the default model, and no
// PreThink to change their minds.
func (w *World) lookAhead() {
	o := &w.outlook
	o.forecasts = o.forecasts[:0]
	if len(w.crowd.npcs)+len(w.players) < leastCrowd {
		return
	}
	spare := min(runtime.GOMAXPROCS(0)-1, mostForecasters)
	if spare == 0 {
		return
	}
	rig := w.stage.Rig(w.rules.Model)
	for _, e := range w.slots {
		if e != nil && e.character != nil && e.On.PreThink == nil && e.model == w.rules.Model {
			e.character.forecast = len(o.forecasts)
			o.forecasts = slices.Grow(o.forecasts, 1)[:len(o.forecasts)+1]
			e.fillPremise(&o.forecasts[e.character.forecast].premise, rig)
		}
	}
	o.start(&w.stage, spare)
}

func (o *outlook) start(stage *Stage, forecasters int) {
	batches := (len(o.forecasts) + forecastBatch - 1) / forecastBatch
	o.ready = append(o.ready[:0], make([]atomic.Bool, batches)...)
	o.taken.Store(0)
	for len(o.forecasters) < forecasters {
		o.forecasters = append(o.forecasters, &forecaster{stage: Stage{Map: stage.Map, Profile: stage.Profile}})
	}
	for _, f := range o.forecasters[:forecasters] {
		o.running.Go(func() { o.work(f) })
	}
}

func (o *outlook) work(f *forecaster) {
	for batch := int(o.taken.Add(1)) - 1; batch < len(o.ready); batch = int(o.taken.Add(1)) - 1 {
		for i := batch * forecastBatch; i < min((batch+1)*forecastBatch, len(o.forecasts)); i++ {
			f.complete(&o.forecasts[i])
		}
		o.ready[batch].Store(true)
	}
}

// find returns a forecast if it is ready. If not, the forecasters have been caught
// up with, and are told to leave out a batch so as to get ahead again.
func (o *outlook) find(number int) *forecast {
	if number >= len(o.forecasts) {
		return nil
	}
	batch := int32(number / forecastBatch)
	if o.ready[batch].Load() {
		return &o.forecasts[number]
	}
	if taken := o.taken.Load(); taken < batch+2 {
		o.taken.CompareAndSwap(taken, batch+2)
	}
	return nil
}

// finish stops the forecasters.
func (o *outlook) finish() {
	o.taken.Store(int32(len(o.ready)))
	o.running.Wait()
}
