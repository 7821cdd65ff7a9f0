package layout

type doubt struct{}

func (r route) doubt(m mark, isRound bool) *doubt { return nil }
