package config

// validateTogether checks the settings that need each other. Only a server does, since a
// command run beside it does not see the part that the server's unit or container adds.
func (c Config) validateTogether() error {
	return firstBroken([]rule{
		{"TLSCert", (c.TLSCert == "") == (c.TLSKey == ""), "must be set together with TLSKey"},
		{"OldTokenSecrets", len(c.OldTokenSecrets) == 0 || c.NeedsTokens(), "needs TokenSecret or TokenIssuer"},
		{"TokenIssuer", c.TokenIssuer == "" || c.TokenKeysURL != "" || IsKeysURL(c.TokenIssuer),
			"must be the provider's https:// URL, exactly as in its tokens' iss, unless TokenKeysURL is set"},
		{"TokenAudience", c.TokenIssuer == "" || c.TokenAudience != "",
			"must be set with TokenIssuer, or the provider's tokens for any other program would be accepted"},
		{"TokenKeysURL", c.TokenKeysURL == "" || c.TokenIssuer != "", "needs TokenIssuer"},
		{"Host", c.HostAddr().IsLoopback() || c.NeedsTokens() || c.TrustUserIDs,
			"is open to other machines, where anyone could join as any user. Set TokenSecret to require a signed token " +
				"at each join, or set TrustUserIDs to take user ids on trust, as the unmodified Unity client needs. " +
				"For an identity provider's tokens, set TokenIssuer"},
		{"WebhookSecret", c.WebhookURL == "" || c.WebhookSecret != "", "must be set with WebhookURL, so that the receiver can tell who calls it"},
		{"NatsURL", c.NatsURL == "" || c.MongoURL != "", "needs MongoURL, because the nodes of a cluster share one MongoDB"},
		{"NatsCert", (c.NatsCert == "") == (c.NatsKey == ""), "must be set together with NatsKey"},
		{"NatsURL", c.NatsURL != "" || c.NatsCredentials+c.NatsCA+c.NatsCert == "",
			"must be set when NatsCredentials, NatsCA or NatsCert is"},
	})
}
