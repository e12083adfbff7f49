<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN" "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Each package imports only from those above it. One that is not listed may import only the Java API. -->
<import-control pkg="org.rvcrypto.graal">
  <allow pkg="java"/>
  <allow pkg="javax"/>

  <!-- Every package named runtime is in the application, which loads no assembler and nothing of Graal. Images have no JVMCI either. -->
  <subpackage name="runtime">
    <allow pkg="org\.rvcrypto\.graal\.runtime" regex="true" exact-match="true"/>
    <allow pkg="org\.rvcrypto\.graal\.runtime\.(isa|pieces|selftest)" regex="true"/>
    <allow pkg="jdk.internal"/>
    <subpackage name="loader">
      <allow pkg="(org\.rvcrypto\.graal\.runtime\.loader|jdk\.vm\.ci)" regex="true"/>
    </subpackage>
    <subpackage name="agent">
      <allow pkg="org.rvcrypto.graal.runtime.loader"/>
    </subpackage>
  </subpackage>

  <!-- The rest runs ahead of time, or in Graal as the top tier. -->
  <subpackage name="asm">
    <allow pkg="org\.rvcrypto\.graal\.(runtime\.isa|asm)" regex="true"/>
    <allow pkg="jdk\.(vm\.ci|graal\.compiler)" regex="true"/>
  </subpackage>
  <subpackage name="kernel">
    <allow pkg="org\.rvcrypto\.graal\.(runtime\.isa|asm|kernel)" regex="true"/>
    <allow pkg="jdk\.(vm\.ci\.code|graal\.compiler\.asm)" regex="true"/>
  </subpackage>
  <subpackage name="lir">
    <allow pkg="org\.rvcrypto\.graal\.(runtime\.isa|asm|lir)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="plugins">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|kernel|plugins)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="descriptor">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|kernel|plugins|descriptor)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="family">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|asm|kernel|lir|plugins|descriptor|family)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
    <subpackage name="\w+\.runtime" regex="true" strategyOnMismatch="disallowed">
      <allow pkg="(java|javax\.crypto|jdk\.internal|sun\.security|org\.rvcrypto\.graal\.(family\.\w+\.runtime|runtime\.(pieces|selftest)))" regex="true"/>
      <allow pkg="org.rvcrypto.graal.runtime" exact-match="true"/>
    </subpackage>
  </subpackage>
  <subpackage name="catalogue">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|kernel|plugins|descriptor|family|catalogue)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="hotspot">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|asm|kernel|lir|plugins|family\.array|catalogue|hotspot)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="prepare">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|asm|kernel|plugins|descriptor|family\.(aes|poly1305)|catalogue|hotspot|prepare)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="tools">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|kernel|descriptor|catalogue|tools)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
</import-control>
