<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN" "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- runtime <- link <- kernels <- backend <- the feature. All stand on the JVM product's packages up to the catalogue, and none on hotspot. -->
<import-control pkg="org.rvcrypto.svm">
  <allow pkg="(javax?|jdk|org\.graalvm|com\.oracle)" regex="true"/>
  <allow pkg="org\.rvcrypto\.graal\.(runtime|asm|kernel|lir|plugins|descriptor|family|catalogue)" regex="true"/>
  <allow pkg="org.rvcrypto.svm" local-only="true"/>

  <!-- It goes into every image, where the assembler and the compiler have no place. -->
  <subpackage name="runtime">
    <disallow pkg="org\.rvcrypto\.graal\.(runtime\.loader|asm|kernel|lir|plugins|descriptor|family|catalogue)" regex="true"/>
  </subpackage>
  <subpackage name="kernels">
    <allow pkg="org\.rvcrypto\.svm\.(runtime|link)" regex="true"/>
  </subpackage>
  <subpackage name="backend">
    <allow pkg="org\.rvcrypto\.svm\.(runtime|link|kernels)" regex="true"/>
  </subpackage>
  <subpackage name="link">
    <allow pkg="org.rvcrypto.svm.runtime"/>
  </subpackage>
</import-control>
