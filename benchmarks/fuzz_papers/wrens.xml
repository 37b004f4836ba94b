<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:mml="http://www.w3.org/1998/Math/MathML">
<front><journal-meta><journal-title>Invented Birds</journal-title></journal-meta><article-meta>
<title-group><article-title>Counting wrens</article-title></title-group><pub-date><year>2020</year></pub-date>
<abstract><p>Fed wrens sing more (<italic>p</italic> &lt; 10<sup>&#x2212;3</sup>).</p></abstract>
</article-meta></front>
<body><sec><title>Results</title>
<p>Songs differed (<italic>F</italic><sub>2,57</sub> = 4.10, <inline-formula><mml:math><mml:mi>p</mml:mi>
<mml:mo>=</mml:mo><mml:mn>0.022</mml:mn></mml:math></inline-formula>; <xref ref-type="table" rid="t1">Table 1</xref>),
as did weight (<inline-formula><tex-math>\chi^{2}(1) = 5.2, p = .023</tex-math></inline-formula>)
<xref ref-type="bibr" rid="r1">[1]</xref>.</p>
<table-wrap id="t1"><label>Table 1</label><caption><p>Songs an hour, with t-tests.</p></caption><table>
<thead><tr><th rowspan="2">Site</th><th colspan="2">Songs</th><th rowspan="2">P</th></tr>
<tr><th>Fed</th><th>Control</th></tr></thead>
<tbody><tr><td colspan="4">Spring</td></tr>
<tr><td>Wood</td><td><bold>12.4</bold><sup>*</sup></td><td>9.1 ± 0.8</td><td>&lt;0.001</td></tr>
<tr><td>Hedge<break/>row</td><td>8.2 (7.1–9.3)</td><td>8.0</td><td>0.61</td></tr></tbody>
</table><table-wrap-foot><fn><p>* p &lt; .05.</p></fn></table-wrap-foot></table-wrap>
</sec></body>
<back><ref-list><ref id="r1"><mixed-citation>Lee A. Wrens. 2019.</mixed-citation></ref></ref-list></back>
<sub-article><body><p>A reviewer doubts that p = .04.</p></body></sub-article>
</article>
