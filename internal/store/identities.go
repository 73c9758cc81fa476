package store

import (
	"context"
	"encoding/json"

	"github.com/sesame/sesame/internal/store/sqldb"
)

// NoPassword stands in place of the hash of an account that single sign-on has made. No password matches it.
const NoPassword = "!"

// HasPassword reports whether a password can open the account.
func (a Account) HasPassword() bool { return a.Password != "" && a.Password != NoPassword }

// Identity is who a player is at a provider of single sign-on, and what it last said of them.
type Identity struct {
	Issuer, Subject string
	Account         int64
	EmailDomain     string
	Groups          []string
	SignedOnAt      int64
}

func (q Queries) identitiesWhere(ctx context.Context, condition string, args ...any) ([]Identity, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (i Identity, err error) {
		var groups string
		if err := r.Scan(&i.Issuer, &i.Subject, &i.Account, &i.EmailDomain, &groups, &i.SignedOnAt); err != nil {
			return i, err
		}
		err = json.Unmarshal([]byte(groups), &i.Groups)
		return i, err
	}, `SELECT issuer, subject, account_id, email_domain, group_names, signed_on_at FROM identities WHERE `+condition, args...)
}

// Identity returns the one with an issuer and a subject.
func (q Queries) Identity(ctx context.Context, issuer, subject string) (Identity, error) {
	return sqldb.First(q.identitiesWhere(ctx, `issuer = $1 AND subject = $2`, issuer, subject))
}

// IdentityOf returns an account's at an issuer.
func (q Queries) IdentityOf(ctx context.Context, account int64, issuer string) (Identity, error) {
	return sqldb.First(q.identitiesWhere(ctx, `account_id = $1 AND issuer = $2`, account, issuer))
}

// IdentitiesOf returns an account's, at every issuer that the club has had.
func (q Queries) IdentitiesOf(ctx context.Context, account int64) ([]Identity, error) {
	return q.identitiesWhere(ctx, `account_id = $1 ORDER BY issuer`, account)
}

// IdentitiesAt returns an issuer's.
func (q Queries) IdentitiesAt(ctx context.Context, issuer string) ([]Identity, error) {
	return q.identitiesWhere(ctx, `issuer = $1`, issuer)
}

// PutIdentity stores an identity, in place of the one that its account had at that issuer.
func (t *Tx) PutIdentity(i Identity) {
	groups, _ := json.Marshal(i.Groups) // strings cannot fail
	t.tx.Queue(`DELETE FROM identities WHERE account_id = $1 AND issuer = $2`, i.Account, i.Issuer)
	t.tx.Queue(`INSERT INTO identities (issuer, subject, account_id, email_domain, group_names, signed_on_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		i.Issuer, i.Subject, i.Account, i.EmailDomain, string(groups), i.SignedOnAt)
}

// DeleteIdentitiesOf unlinks an account from every provider.
func (t *Tx) DeleteIdentitiesOf(account int64) {
	t.tx.Queue(`DELETE FROM identities WHERE account_id = $1`, account)
}

// SignOnCounts counts the people who have an account and are not banned.
type SignOnCounts struct {
	Players         int `json:"players"`
	Linked          int `json:"linked"`
	WithoutPassword int `json:"without_password"`
}

// SignOnCounts counts as linked those who have an identity at an issuer.
func (q Queries) SignOnCounts(ctx context.Context, issuer string) (SignOnCounts, error) {
	return sqldb.One(ctx, q.querier, func(r sqldb.Row) (c SignOnCounts, err error) {
		err = r.Scan(&c.Players, &c.Linked, &c.WithoutPassword)
		return c, err
	}, `SELECT COUNT(*), COUNT(i.subject), COUNT(*) FILTER (WHERE p.password = $2)
		FROM accounts p LEFT JOIN identities i ON i.account_id = p.id AND i.issuer = $1
		WHERE p.name_key IS NOT NULL AND p.owner_id = 0 AND NOT p.banned`, issuer, NoPassword)
}

// EndSessionsOfAllBut ends every session but those of guests, of some players, and of those players' bots.
func (t *Tx) EndSessionsOfAllBut(ctx context.Context, players []int64) error {
	among, list := amongIDs(t.dialect, append([]int64{}, players...)) // nil would be NULL
	return t.endSessionsWhere(ctx,
		`account_id IN (SELECT id FROM accounts WHERE NOT guest AND NOT (id `+among+` OR owner_id `+among+`))`, list)
}

// IsOrganiserByGroup reports whether an account has the role from its group at the provider.
func (q Queries) IsOrganiserByGroup(ctx context.Context, account int64) (bool, error) {
	return sqldb.One(ctx, q.querier, sqldb.Value[bool], `SELECT organiser AND organiser_by_group FROM accounts WHERE id = $1`, account)
}

// MarkOrganiserByGroup notes where the role has come from, until the next SetOrganiser.
func (t *Tx) MarkOrganiserByGroup(account int64) {
	t.tx.Queue(`UPDATE accounts SET organiser_by_group = TRUE WHERE id = $1`, account)
}
