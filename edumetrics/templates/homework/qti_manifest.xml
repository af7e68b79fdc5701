<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ identifier }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ identifier }}" type="imsqti_xmlv1p2">
      <file href="{{ identifier }}/{{ identifier }}.xml"/>
    </resource>
  </resources>
</manifest>
