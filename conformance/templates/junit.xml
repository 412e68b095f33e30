{%- macro counts(of) -%}
tests="{{ of.tests }}" failures="{{ of.failures }}" errors="{{ of.errors }}" skipped="{{ of.skipped }}"
{%- endmacro -%}
<?xml version="1.0" encoding="UTF-8"?>
{%- let all = self.counts(report.engines, true) %}
<testsuites name="crossroll {{ self::brief(report.command) }}" {{ counts(all) }}>
{%- for engine in report.engines %}
  {%- let name = self::brief(engine.name) %}
  {%- let own = self.counts(std::slice::from_ref(*engine), false) %}
  <testsuite name="{{ name }}" {{ counts(own) }}>
    <properties>
      <property name="version" value="{{ self::brief(engine.version) }}"/>
      <property name="cases" value="{{ engine.totals.in_words() }}"/>
    </properties>
    {%- for area in engine.areas if area.totals.pass > 0 %}
    <testcase classname="{{ name }}" name="passing cases of {{ self::brief(area.name) }}" assertions="{{ area.totals.pass }}"/>
    {%- endfor %}
    {%- for finding in self.findings_of(engine) %}
    {%- let element = self::element(finding) %}
    <testcase classname="{{ name }}" name="{{ self::visible(finding.id) }}"
      {%- if let Some(place) = finding.place %} file="{{ self::visible(place.file) }}" line="{{ place.line }}"{% endif %}>
      <{{ element }} message="{{ finding.label() }}: {{ self::brief(&self::formula(finding.case)) }}">{{ self.details(finding) }}</{{ element }}>
    </testcase>
    {%- endfor %}
  </testsuite>
{%- endfor %}
{%- let job = self.counts(report.engines[..0], true) %}
{%- if job.tests > 0 %}
  <testsuite name="the job" {{ counts(job) }}>
    {%- for objection in report.objections %}
    <testcase classname="the job" name="objection {{ loop.index }}"><failure message="{{ self::visible(objection) }}"/></testcase>
    {%- endfor %}
    {%- for problem in report.problems %}
    <testcase classname="the job" name="problem {{ loop.index }}"><error message="{{ self::visible(problem) }}"/></testcase>
    {%- endfor %}
  </testsuite>
{%- endif %}
</testsuites>
