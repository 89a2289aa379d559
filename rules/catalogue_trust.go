package rules

var trustRules = []Rule{
	{
		ID: "trust-gate", Default: Error,
		Summary: "Something costs a transplant points of its trust score, or rules it out.",
		Help: "Only `duda transplant` and `duda scan --as` report this rule. What denies the transplant is an error, " +
			"a veto is a warning, and any other shortfall is a note. Each says how many points its repair would bring.\n\n" +
			"The verdict follows from the evidence, so neither an ignore comment nor a lower severity changes it.",
	},
}
