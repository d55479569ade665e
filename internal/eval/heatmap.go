package eval

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/metric"
)

// The layout of a heat map, in pixels.
const (
	plotSize                = 315
	plotLeft, plotTop       = 60, 64
	panelWidth, panelHeight = plotLeft + plotSize + 25, plotTop + plotSize + 85
	panelsInRow             = 2
	mostTicks, legendSteps  = 6, 21
)

// HeatMap draws the grid as SVG, with a panel for each measure. The best cell
// is outlined, and pointing at any cell shows its figures.
func (g *Grid) HeatMap(statistic Statistic) []byte {
	var svg bytes.Buffer
	width := panelWidth * min(len(g.measures), panelsInRow)
	height := panelHeight * ((len(g.measures) + panelsInRow - 1) / panelsInRow)
	title := html.EscapeString(printable.Text("ecpe-textrank on " + g.Set))
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="sans-serif" font-size="12" text-anchor="middle" role="img">`+
		"\n<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+
		`<text x="50%%" y="22" font-size="15">%[3]s</text>`+"\n", width, height, title)
	for i, measure := range g.measures {
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`+"\n", i%panelsInRow*panelWidth+plotLeft, i/panelsInRow*panelHeight+plotTop)
		g.drawCells(&svg, measure, statistic)
		g.drawAxes(&svg)
		svg.WriteString("</g>\n")
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}

// drawCells puts a on the vertical axis, rising, and b on the horizontal.
func (g *Grid) drawCells(svg *bytes.Buffer, measure metric.Measure, statistic Statistic) {
	worst, best := slices.MinFunc(g.Points, by(measure, statistic)), g.Best(measure, statistic)
	low, high := statistic.Of(worst.Scores[measure]), statistic.Of(best.Scores[measure])
	width, height := plotSize/float64(len(g.b)), plotSize/float64(len(g.a))
	fmt.Fprintf(svg, `<text x="%d" y="-10" font-weight="bold">%s %s, best at a = %s, b = %s</text>`+"\n",
		plotSize/2, measure, statistic.Label(), weight(best.A), weight(best.B))
	var outline string
	for i, point := range g.Points {
		box := fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f"`,
			float64(i%len(g.b))*width, plotSize-float64(i/len(g.b)+1)*height, width, height)
		fmt.Fprintf(svg, `%s fill="%s"><title>a = %s, b = %s: %s</title></rect>`+"\n", box,
			shade((statistic.Of(point.Scores[measure])-low)/cmp.Or(high-low, 1)), weight(point.A), weight(point.B), point.points(measure, statistic))
		if point.Weights == best.Weights {
			outline = box + ` fill="none" stroke="#e8590c" stroke-width="2.5"/>` + "\n"
		}
	}
	svg.WriteString(outline)

	const step, top = plotSize / legendSteps, plotSize + 46
	for i := range legendSteps {
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="10" fill="%s"/>`, i*step, top, step, shade(float64(i)/(legendSteps-1)))
	}
	fmt.Fprintf(svg, `<text y="%d" text-anchor="start">%s</text><text x="%d" y="%[1]d" text-anchor="end">%[4]s</text>`+"\n",
		top+24, worst.points(measure, statistic), plotSize, best.points(measure, statistic))
}

func (g *Grid) drawAxes(svg *bytes.Buffer) {
	ticks := func(values []float64, draw func(at float64, label string)) {
		for i := 0; i < len(values); i += (len(values) + mostTicks - 1) / mostTicks {
			draw((float64(i)+0.5)*plotSize/float64(len(values)), weight(values[i]))
		}
	}
	ticks(g.a, func(at float64, label string) {
		fmt.Fprintf(svg, `<text x="-6" y="%.1f" text-anchor="end">%s</text>`, plotSize-at+4, label)
	})
	ticks(g.b, func(at float64, label string) {
		fmt.Fprintf(svg, `<text x="%.1f" y="%d">%s</text>`, at, plotSize+16, label)
	})
	fmt.Fprintf(svg, `<text transform="translate(-42 %d) rotate(-90)">a, the weight of sentiment</text>`+
		`<text x="%[1]d" y="%d">b, the weight of topics</text>`+"\n", plotSize/2, plotSize+34)
}

// shade runs from pale at 0 to dark blue at 1, so that it reads in grey too.
func shade(share float64) string {
	mix := func(pale, dark float64) int { return int(math.Round(pale + share*(dark-pale))) }
	return fmt.Sprintf("#%02x%02x%02x", mix(240, 10), mix(246, 60), mix(252, 130))
}
