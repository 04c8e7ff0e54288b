package escape

import "testing"

func TestMarkupStaysText(t *testing.T) {
	if got, want := Markdown("a|b <i>*c*</i> [d](e) @f\n`g`"), "a\\|b &lt;i&gt;\\*c\\*&lt;/i&gt; \\[d\\](e) \\@f\\\\x0a\\`g\\`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for raw, want := range map[string]string{"=1+1": "'=1+1", " @x": "' @x", "-2": "'-2", "+": "'+", "\ta": "'\ta", "a=b": "a=b", "": ""} {
		if got := Cell(raw); got != want {
			t.Errorf("%q gives %q, want %q", raw, got, want)
		}
	}
}
