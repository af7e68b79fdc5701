<?xml version="1.0" encoding="UTF-8"?>
{% macro material(html) %}<material><mattext texttype="text/html">{{ html }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ identifier }}" title="Classification metrics">
<section ident="root_section">
{% for question in questions %}
{% set item = identifier ~ "_" ~ loop.index %}
<item ident="{{ item }}" title="{{ question.name }}">
  <itemmetadata><qtimetadata>{{ field("question_type", "multiple_choice_question") }}{{ field("points_possible", 1) }}</qtimetadata></itemmetadata>
  <presentation>
    {{ material(question.text) }}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for option in question.options %}
      <response_label ident="{{ item }}_{{ loop.index }}">{{ material(as_html(option.text)) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    {% if question.solution %}
    <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
    {% endif %}
    {% for option in question.options %}
    <respcondition continue="Yes">
      <conditionvar><varequal respident="response1">{{ item }}_{{ loop.index }}</varequal></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="{{ item }}_{{ loop.index }}_fb"/>
    </respcondition>
    {% endfor %}
    {% for option in question.options %}{% if option.right %}
    <respcondition continue="No">
      <conditionvar><varequal respident="response1">{{ item }}_{{ loop.index }}</varequal></conditionvar>
      <setvar varname="SCORE" action="Set">100</setvar>
    </respcondition>
    {% endif %}{% endfor %}
  </resprocessing>
  {% if question.solution %}
  <itemfeedback ident="general_fb"><flow_mat>{{ material(question.solution) }}</flow_mat></itemfeedback>
  {% endif %}
  {% for option in question.options %}
  <itemfeedback ident="{{ item }}_{{ loop.index }}_fb"><flow_mat>{{ material(as_html(option.why)) }}</flow_mat></itemfeedback>
  {% endfor %}
</item>
{% endfor %}
</section>
</assessment>
</questestinterop>
