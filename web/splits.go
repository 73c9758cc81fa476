package web

import "github.com/sesame/sesame/internal/race/splits"

func (s *server) splits(c *call) (any, error) {
	return splits.Of(c.ctx, s.Store.Queries, c.caller.Account, c.param("id"))
}
