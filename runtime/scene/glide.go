package scene

// glide is the moves that have been made and are still being shown. Those that come at a steady
// rate wait in a jitter buffer, so that a late one causes no halt. The buffer fills by showing
// the first few a little slowly.
type glide struct {
	// It goes from one pose at start, by way of some stops, to the object's own at end.
	from       Pose
	start, end float64
	via        [4]stop
	stops      uint8
	// missed is how many moves are taken to have been lost before the last.
	missed uint8
	// commit is the scene's count at the last move.
	commit int32
	// interval is the mean time between moves, and lead how long one that is on time waits.
	interval, lead float32
}

type stop struct {
	pose Pose
	time float64
}

// JitterBuffer returns for how long steady moves wait before they are shown over some seconds.
func JitterBuffer(seconds float32) float32 { return min(0.07, float32(len(glide{}.via)-1)*seconds) }

func (g *glide) shown(to Pose, now float64) Pose {
	if now >= g.end {
		return to
	}
	last, next := stop{g.from, g.start}, stop{to, g.end}
	for _, s := range g.via[:g.stops] {
		if s.time > now {
			next = s
			break
		}
		last = s
	}
	return last.pose.Towards(next.pose, float32((now-last.time)/(next.time-last.time)))
}

// add starts the move away from a pose, which the last move led to.
func (g *glide) add(pose Pose, s *Scene, seconds float32) {
	now, old := s.Time, *g
	if old.start == now && old.commit == int32(s.commits) && old.end > now && seconds > 0 {
		return // two changes in one batch are one move
	}
	*g = glide{from: old.shown(pose, now), start: now, end: now + float64(seconds), commit: int32(s.commits)}
	wait, gap := float32(old.end-now), float32(now-old.start)
	if old.end == old.start || -wait > seconds/2+0.02 {
		return // it was at rest
	}
	if g.interval = gap; old.interval > 0 {
		g.interval = old.interval + (gap-old.interval)/5
	}
	if wait = max(0, wait); old.missed > 0 && wait > old.lead+seconds/2 {
		wait = max(0, wait-float32(old.missed)*seconds) // they were only late
	}
	buffer := JitterBuffer(seconds)
	for _, s := range old.via[:old.stops] {
		if s.time > now && s.time < now+float64(wait) {
			g.via[g.stops], g.stops = s, g.stops+1
		}
	}
	// Moves that come much faster than they are shown are chased, from wherever the object is.
	if seconds == 0 || g.interval < 0.75*seconds || wait > buffer+1.5*seconds || int(g.stops) == len(g.via) {
		g.stops = 0
		return
	}
	if wait > 0 {
		g.via[g.stops], g.stops = stop{pose, now + float64(wait)}, g.stops+1
	}
	lead := max(wait, old.lead-seconds/100)
	stretch := max(-0.1*seconds, min(0.15*seconds, buffer-lead))
	g.lead, g.missed = lead+stretch, uint8((lead-wait)/seconds+0.25)
	g.end = now + float64(wait+float32(1+g.missed)*seconds+stretch)
}
